//! The functions that a pattern stands for.

use kopt_dialects::arith::FastMath;
use kopt_dialects::{Build, func};
use kopt_ir::rewrite::Pattern;
use kopt_ir::{
    ApInt, Attr, Body, Builder, Context, Ident, Loc, OpDef, OpState, PropertyDef, PropertyKind,
    PropertyValue, Type, Value, Word,
};
use rustc_hash::FxHashMap;

use super::samples::{Space, numbers};

/// The values of a pattern, each after its operands. A variable is there once.
pub(super) struct Tree<'p>(Vec<Node<'p>>);

struct Node<'p> {
    pattern: &'p Pattern,
    operands: Vec<usize>,
}

/// What an instance has for one constant or property.
pub(super) enum Choice {
    Bits(ApInt),
    Property(Word),
}

impl<'p> Tree<'p> {
    pub(super) fn of(pattern: &'p Pattern) -> Self {
        let mut tree = Self(Vec::new());
        tree.add(pattern);
        tree
    }

    fn add(&mut self, pattern: &'p Pattern) -> usize {
        let is_same = |node: &Node<'_>| matches!((node.pattern, pattern), (Pattern::Variable(a), Pattern::Variable(b)) if a == b);
        if let Some(known) = self.0.iter().position(is_same) {
            return known;
        }
        let operands = match pattern {
            Pattern::Op(_, operands) => operands.iter().map(|operand| self.add(operand)).collect(),
            _ => Vec::new(),
        };
        self.0.push(Node { pattern, operands });
        self.0.len() - 1
    }

    /// Each way to give every value a type so that every op is valid, narrow ones first.
    pub(super) fn typings(&self, cx: &Context, signatures: &mut Signatures) -> Vec<Vec<Type>> {
        let mut typings = vec![vec![None; self.0.len()]];
        // From the root down, so that each op shares a type with those before it.
        for (result, node) in self.0.iter().enumerate().rev() {
            let Pattern::Op(def, _) = node.pattern else { continue };
            let signatures = signatures.of(cx, def);
            let unify = |known: &Vec<Option<Type>>, signature: &Vec<Type>| {
                let mut types = known.clone();
                let mut values = node.operands.iter().chain([&result]).zip(signature);
                let fits = values.all(|(&value, &ty)| {
                    *types[value].get_or_insert(ty) == ty && self.0[value].admits(cx, ty)
                });
                fits.then_some(types)
            };
            typings = typings
                .iter()
                .flat_map(|known| signatures.iter().filter_map(|signature| unify(known, signature)))
                .collect();
        }
        let mut typings: Vec<Vec<Type>> =
            typings.into_iter().map(|types| types.into_iter().flatten().collect()).collect();
        let bits = |ty: &Type| {
            ty.scalar(cx).scalar_width().unwrap_or(0) * ty.lanes(cx).map_or(1, |lanes| 2 * lanes as u32)
        };
        typings.sort_by_key(|types| types.iter().map(bits).sum::<u32>());
        typings
    }

    /// The types of the variables.
    pub(super) fn parameters(&self, types: &[Type]) -> Vec<Type> {
        let variables =
            self.0.iter().zip(types).filter(|(node, _)| matches!(node.pattern, Pattern::Variable(_)));
        variables.map(|(_, &ty)| ty).collect()
    }

    /// All that is left to choose, in the order in which [`Self::build`] takes it.
    pub(super) fn instances(&self, cx: &Context, types: &[Type]) -> Space<Choice> {
        let mut space = Vec::new();
        for (node, &ty) in self.0.iter().zip(types) {
            match *node.pattern {
                Pattern::Variable(_) => {}
                Pattern::Literal(literal) => {
                    space.push(literal.bits(cx, ty).map(Choice::Bits).into_iter().collect())
                }
                Pattern::Op(def, _) => {
                    let choices = |property| words(cx, property).into_iter().map(Choice::Property).collect();
                    space.extend(def.properties.iter().map(choices));
                }
                _ => space.push(numbers(ty.scalar(cx)).into_iter().map(Choice::Bits).collect()),
            }
        }
        Space(space)
    }

    /// The function that takes the variables and returns the root.
    pub(super) fn build(&self, cx: &Context, types: &[Type], choices: &[&Choice]) -> Body {
        let mut function = function(cx, &self.parameters(types), &types[types.len() - 1..]);
        let entry = function.entry().expect("a body");
        let mut parameters = function.args(entry).to_vec().into_iter();
        let mut choices = choices.iter();
        let b = &mut Builder::at_end(&mut function, entry, Loc::UNKNOWN);
        let mut values: Vec<Value> = Vec::new();
        for (node, &ty) in self.0.iter().zip(types) {
            let value = match *node.pattern {
                Pattern::Variable(_) => parameters.next(),
                Pattern::Op(def, _) => {
                    let operands: Vec<_> = node.operands.iter().map(|&operand| values[operand]).collect();
                    let op = b.build_plain(def, &operands, &[ty]);
                    for (index, choice) in choices.by_ref().take(def.properties.len()).enumerate() {
                        if let Choice::Property(word) = choice {
                            b.set_property(op, index, *word);
                        }
                    }
                    Some(b.result(op))
                }
                _ => match choices.next() {
                    Some(Choice::Bits(bits)) => Some(b.bits(ty, bits.clone())),
                    _ => None,
                },
            };
            values.push(value.expect("a choice for each constant, and a parameter for each variable"));
        }
        func::Return::build(b, &values[values.len() - 1..]);
        function
    }
}

impl Node<'_> {
    fn admits(&self, cx: &Context, ty: Type) -> bool {
        match *self.pattern {
            Pattern::Op(..) => true,
            Pattern::Constant => ty.int_or_index_width().is_some(),
            Pattern::Literal(literal) => literal.bits(cx, ty).is_some(),
            _ => ty.scalar(cx).scalar_width().is_some(),
        }
    }
}

/// A function with an empty block.
fn function(cx: &Context, inputs: &[Type], results: &[Type]) -> Body {
    let properties = [Ident::pack(cx, cx.ident("rule")), Type::pack(cx, Type::function(cx, inputs, results))];
    let mut function =
        Body::new(cx, OpState { properties: &properties, ..OpState::new(func::Func::DEF, Loc::UNKNOWN) });
    function.append_block(function.root_region(), inputs);
    function
}

/// The values of `property` that are tried, its plainest first.
fn words(cx: &Context, property: &PropertyDef) -> Vec<Word> {
    let subsets = |all: u32| (0..=all).filter(|flags| flags & !all == 0).map(Word).collect();
    let mut words: Vec<_> = match property.kind {
        PropertyKind::Flags(def) if def == FastMath::DEF => {
            subsets((FastMath::NNAN | FastMath::NINF | FastMath::NSZ).bits())
        }
        PropertyKind::Flags(def) => subsets(def.keywords.iter().fold(0, |all, &(_, flag)| all | flag)),
        PropertyKind::Enum(def) => def.keywords.iter().map(|&(_, number)| Word(number)).collect(),
        PropertyKind::Unit => vec![Word::of_attr(Attr::unit(cx))],
        PropertyKind::Truth => vec![Word::of_attr(Attr::bool(cx, true))],
        PropertyKind::Int(ty) => {
            numbers(ty).into_iter().map(|bits| Word::of_attr(Attr::from_bits(cx, ty, bits))).collect()
        }
        _ => Vec::new(),
    };
    if property.optional {
        words.insert(0, Word::ABSENT);
    }
    words
}

/// For each kind of op, the types of its operands and then its result that its verifier accepts.
#[derive(Default)]
pub(super) struct Signatures(FxHashMap<*const OpDef, Vec<Vec<Type>>>);

impl Signatures {
    fn of(&mut self, cx: &Context, def: &'static OpDef) -> &[Vec<Type>] {
        self.0.entry(def).or_insert_with(|| signatures(cx, def))
    }
}

fn signatures(cx: &Context, def: &'static OpDef) -> Vec<Vec<Type>> {
    let plainest = def.properties.iter().map(|property| words(cx, property).first().copied());
    let Some(properties) = plainest.collect::<Option<Vec<_>>>() else { return Vec::new() };
    let mut common = [1, 2, 3, 4, 8, 32, 64, 128].map(Type::int).to_vec();
    common.extend([Type::INDEX, Type::F16, Type::BF16, Type::F32, Type::F64]);
    common.extend([1, 2].map(|width| Type::vector(cx, 2, Type::int(width))));
    let candidates = def.operands.iter().chain(def.results).map(|value| match value.constraint.only {
        Some(only) => vec![only(cx)],
        None => common.iter().copied().filter(|&ty| (value.constraint.accepts)(cx, ty)).collect(),
    });
    let candidates = Space(candidates.collect());

    let mut scratch = function(cx, &[], &[]);
    let entry = scratch.entry().expect("a body");
    let mut values = FxHashMap::default();
    let is_valid = |types: &Vec<Type>| {
        let (operands, results) = types.split_at(def.operands.len());
        let value = |&ty| *values.entry(ty).or_insert_with(|| scratch.add_arg(entry, ty, Loc::UNKNOWN));
        let operands: Vec<_> = operands.iter().map(value).collect();
        let state = OpState {
            operands: &operands,
            results,
            properties: &properties,
            ..OpState::new(def, Loc::UNKNOWN)
        };
        let op = Builder::at_end(&mut scratch, entry, Loc::UNKNOWN).build(state);
        [def.verify_types].iter().chain(&def.verify).all(|verify| verify(op, &scratch).is_ok())
    };
    let all = candidates.points(usize::MAX, 0).into_iter().map(|types| types.into_iter().copied().collect());
    all.filter(is_valid).collect()
}
