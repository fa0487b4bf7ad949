//! The custom forms of the `affine` ops.

use kopt_ir::props::{Array, IndexInt};
use kopt_ir::text::{AffineOperands, Argument, ParsedOp, Parser, Printer, Syntax, ValueNames};
use kopt_ir::{
    AffineExpr, AffineMap, ApInt, Attr, Body, Op, Result, TensorType, Type, TypeKind, Value, Values,
};

use super::apply::value_map;
use super::{
    Apply, DelinearizeIndex, For, If, LinearizeIndex, Load, Max, Min, Parallel, Prefetch, Store, ValueMap,
    VectorLoad, VectorStore, access,
};
use crate::iteration::property_names;
use crate::lists::integer_attrs;
use crate::memref::{
    AtomicKind, parse_extents_in, parse_prefetch_hints, print_extents_in, print_prefetch_hints,
};
use crate::scf::{parse_arms, parse_assignments, print_arms, print_arrow_list, print_assignments};

fn parse_indices(p: &mut Parser, open: &str, close: &str) -> Result<Values> {
    let names = p.enclosed(open, close, Parser::operands)?;
    p.resolve_each(&names, Type::INDEX)
}

/// `#map(%dim)[%symbol]`, or the same with a set. Gives the number of results.
fn parse_applied(p: &mut Parser, op: &mut ParsedOp, property: &str, field: &str) -> Result<usize> {
    let attr = p.attr()?;
    op.set_attr(property, attr)?;
    let dims = parse_indices(p, "(", ")")?;
    let symbols = if p.at("[") { parse_indices(p, "[", "]")? } else { Values::new() };
    let map = attr.as_affine_map(p.cx());
    let wanted = map.map(|map| map.dims).or_else(|| Some(attr.as_affine_set(p.cx())?.dims));
    if wanted != Some(dims.len() as u32) {
        return Err(op.error("expects an operand in parentheses for each dimension"));
    }
    op.add_operands(field, &dims);
    op.add_operands(field, &symbols);
    Ok(map.map_or(0, |map| map.results.len()))
}

fn print_applied(ir: &Body, p: &mut Printer, op: Op, property: &str, applied: &ValueMap) {
    let (dims, symbols) = applied.operands.split_at(applied.map.dims as usize);
    p.property(ir, op, property);
    p.list("(", ")", dims.iter().copied(), Printer::value);
    if !symbols.is_empty() {
        p.list("[", "]", symbols.iter().copied(), Printer::value);
    }
}

macro_rules! map_syntax {
    ($($op:ty),*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
                op.results.push(Type::INDEX);
                parse_applied(p, op, "map", "inputs")?;
                p.attr_dict(op)
            }

            fn print(self, ir: &Body, p: &mut Printer) {
                p.text(" ");
                print_applied(ir, p, *self, "map", &value_map(ir, *self));
                p.attr_dict(ir, self, &["map"]);
            }
        }
    )*};
}

map_syntax!(Apply, Min, Max);

/// `expr` with the names of the operands of `applied` in place of `d0` and `s0`.
fn print_expr(p: &mut Printer, applied: &ValueMap, expr: &AffineExpr) {
    let text = expr.to_string();
    for piece in text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        let position = |letter: char| word.strip_prefix(letter)?.parse::<usize>().ok();
        if let Some(dim) = position('d') {
            p.value(applied.operands[dim]);
        } else if let Some(symbol) = position('s') {
            p.list("symbol(", ")", [applied.operands[applied.map.dims as usize + symbol]], Printer::value);
        } else {
            p.text(word);
        }
        p.text(&piece[word.len()..]);
    }
}

fn print_exprs(p: &mut Printer, open: &str, close: &str, applied: &ValueMap) {
    p.list(open, close, &applied.map.results, |p, expr| print_expr(p, applied, expr));
}

/// `%memref[%i + 1, 0]`, what `middle` reads, and `{attrs} : type`. Gives the type of an element.
fn parse_access(
    p: &mut Parser,
    op: &mut ParsedOp,
    middle: fn(&mut Parser, &mut ParsedOp) -> Result<()>,
) -> Result<Type> {
    let memref = p.operand()?;
    let mut operands = AffineOperands::default();
    let mut results = Vec::new();
    p.list("[", "]", |p| p.affine_expr_of_values(&mut operands).map(|expr| results.push(expr)))?;
    let (map, indices) = operands.finish(results);
    op.set::<AffineMap>("map", &map);
    op.add_operands("indices", &indices);
    middle(p, op)?;
    p.attr_dict(op)?;
    let ty = p.enclosed(":", "", Parser::ty)?;
    op.add_operands("memref", &[p.resolve(memref, ty)?]);
    ty.element(p.cx()).ok_or_else(|| op.error("expects a memref"))
}

/// A whole access, with the value if it writes one and the type of the vector if it `is_vector`.
fn parse_transfer(p: &mut Parser, op: &mut ParsedOp, writes: bool, is_vector: bool) -> Result<()> {
    let value = if writes { Some(p.enclosed("", ",", Parser::operand)?) } else { None };
    let element = parse_access(p, op, |_, _| Ok(()))?;
    let ty = if is_vector { p.enclosed(",", "", Parser::ty)? } else { element };
    match value {
        Some(value) => op.add_operands("value", &[p.resolve(value, ty)?]),
        None => op.results.push(ty),
    }
    Ok(())
}

fn print_access(
    ir: &Body,
    p: &mut Printer,
    op: Op,
    middle: impl FnOnce(&mut Printer),
    vector: Option<Value>,
) {
    let (memref, subscripts) = access(ir, op).expect("an access");
    p.text(" ");
    p.values(&ir.operands(op)[..ir.op_def(op).operands.len() - 1]);
    print_exprs(p, "[", "]", &subscripts);
    middle(p);
    p.attr_dict(ir, op, &["map", "isWrite", "localityHint", "isDataCache"]);
    p.text(" : ");
    p.types([memref].into_iter().chain(vector).map(|value| ir.ty(value)));
}

macro_rules! transfer_syntax {
    ($($op:ty: $writes:literal, $is_vector:literal, $moved:ident;)*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
                parse_transfer(p, op, $writes, $is_vector)
            }

            fn print(self, ir: &Body, p: &mut Printer) {
                print_access(ir, p, *self, |_| {}, $is_vector.then(|| self.$moved(ir)));
            }
        }
    )*};
}

transfer_syntax! {
    Load: false, false, result;
    Store: true, false, value;
    VectorLoad: false, true, result;
    VectorStore: true, true, value;
}

impl Syntax for Prefetch {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_access(p, op, parse_prefetch_hints).map(drop)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let hints =
            |p: &mut Printer| print_prefetch_hints(p, self.is_write(ir), self.locality(ir), self.is_data(ir));
        print_access(ir, p, *self, hints, None);
    }
}

/// For the lower and the upper bound of a loop: the word before it, the word that chooses among several values, its
/// property and its operands.
const BOUNDS: [[&str; 4]; 2] = [
    ["=", "max", "lowerBoundMap", "lower_bound_operands"],
    ["to", "min", "upperBoundMap", "upper_bound_operands"],
];

impl Syntax for For {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let mut args = vec![Argument::new(p.value_name()?, Type::INDEX)];
        for [before, choice, property, field] in BOUNDS {
            p.expect(before)?;
            let chooses = p.eat(choice);
            if p.at("%") {
                let name = p.operand()?;
                op.add_operands(field, &[p.resolve(name, Type::INDEX)?]);
                op.set::<AffineMap>(
                    property,
                    &AffineMap { dims: 0, symbols: 1, results: vec![AffineExpr::Symbol(0)] },
                );
            } else if p.at_number() {
                let results = vec![AffineExpr::Constant(p.integer()?)];
                op.set::<AffineMap>(property, &AffineMap { dims: 0, symbols: 0, results });
            } else if parse_applied(p, op, property, field)? > 1 && !chooses {
                return Err(op.error(format!("needs '{choice}' before a bound with several results")));
            }
        }
        op.set::<IndexInt>("step", if p.eat("step") { p.integer()? } else { 1 });
        if p.eat("iter_args") {
            let (names, inits) = parse_assignments(p)?;
            op.results.extend(p.enclosed("->", "", Parser::result_types)?);
            let inits = p.resolve_all(&inits, &op.results)?;
            op.add_operands("inits", &inits);
            args.extend(names.into_iter().zip(&op.results).map(|(name, &ty)| Argument::new(name, ty)));
        }
        p.region(op, &args)?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let args = ir.args(self.body(ir));
        p.text(" ");
        p.value(args[0]);
        for ([before, choice, property, _], bound) in BOUNDS.into_iter().zip(self.bounds(ir)) {
            p.display(format_args!(" {before} "));
            match (&bound.map.results[..], &bound.operands[..]) {
                (&[AffineExpr::Constant(number)], []) => p.integer(number),
                ([AffineExpr::Symbol(_)], &[value]) => p.value(value),
                ([_], _) => print_applied(ir, p, *self, property, &bound),
                _ => {
                    p.display(format_args!("{choice} "));
                    print_applied(ir, p, *self, property, &bound);
                }
            }
        }
        if self.step(ir) != 1 {
            p.display(format_args!(" step {}", self.step(ir)));
        }
        if args.len() > 1 {
            print_assignments(p, " iter_args(", &args[1..], self.inits(ir));
            print_arrow_list(p, &ir.result_types(*self));
        }
        p.text(" ");
        p.region(ir, self.region(ir));
        p.attr_dict(ir, self, &["lowerBoundMap", "upperBoundMap", "step"]);
    }
}

/// As [`BOUNDS`], with the property of the groups last.
const GROUPED_BOUNDS: [[&str; 4]; 2] = [
    ["=", "max", "lowerBoundsMap", "lowerBoundsGroups"],
    ["to", "min", "upperBoundsMap", "upperBoundsGroups"],
];

/// `= (0, max(%i, 4))`
fn parse_grouped_bounds(
    p: &mut Parser,
    op: &mut ParsedOp,
    [before, choice, map, groups]: [&str; 4],
) -> Result<()> {
    let mut operands = AffineOperands::default();
    let mut results = Vec::new();
    let mut sizes = Vec::new();
    p.expect(before)?;
    p.list("(", ")", |p| {
        let first = results.len();
        let mut bound =
            |p: &mut Parser| p.affine_expr_of_values(&mut operands).map(|expr| results.push(expr));
        if p.eat(choice) {
            p.list("(", ")", bound)?
        } else {
            bound(p)?
        }
        sizes.push(ApInt::from_u64(32, (results.len() - first) as u64));
        Ok(())
    })?;
    let (bounds, inputs) = operands.finish(results);
    let list =
        TensorType { shape: Some([sizes.len() as i64][..].into()), element: Type::I32, encoding: None };
    op.set::<AffineMap>(map, &bounds);
    op.set::<Attr>(groups, Attr::dense(p.cx(), Type::new(p.cx(), TypeKind::Tensor(list)), sizes));
    op.add_operands("inputs", &inputs);
    Ok(())
}

impl Syntax for Parallel {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let mut args = Vec::new();
        p.list("(", ")", |p| p.value_name().map(|name| args.push(Argument::new(name, Type::INDEX))))?;
        GROUPED_BOUNDS.into_iter().try_for_each(|side| parse_grouped_bounds(p, op, side))?;
        let mut steps = Vec::new();
        if p.eat("step") {
            p.list("(", ")", |p| p.integer().map(|step| steps.push(step)))?;
        } else {
            steps.resize(args.len(), 1);
        }
        let mut kinds = Vec::new();
        if p.eat("reduce") {
            p.list("(", ")", |p| p.keywords(AtomicKind::DEF).map(|kind| kinds.push(kind.into())))?;
        }
        op.set::<Array>("steps", &integer_attrs(p.cx(), &steps));
        op.set::<Array>("reductions", &integer_attrs(p.cx(), &kinds));
        op.results.extend(p.optional_arrow_types()?);
        p.region(op, &args)?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let body = ir.first_block(self.region(ir)).expect("a verified loop");
        p.list(" (", ")", ir.args(body).iter().copied(), Printer::value);
        for ([before, choice, ..], bounds) in GROUPED_BOUNDS.into_iter().zip(self.bounds(ir)) {
            p.list(&format!(" {before} ("), ")", &bounds, |p, bound| match &bound.map.results[..] {
                [only] => print_expr(p, bound, only),
                _ => print_exprs(p, &format!("{choice}("), ")", bound),
            });
        }
        if self.steps(ir).iter().any(|step| step.as_i64(ir) != Some(1)) {
            p.list(" step (", ")", self.steps(ir).iter().copied(), Printer::attr_without_type);
        }
        if !self.results(ir).is_empty() {
            p.list(" reduce (", ")", self.kinds(ir), |p, kind| p.string(kind.keyword()));
            print_arrow_list(p, &ir.result_types(*self));
        }
        p.text(" ");
        p.region(ir, self.region(ir));
        p.attr_dict(ir, self, &property_names(ir, *self));
    }
}

impl Syntax for If {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_applied(p, op, "condition", "inputs")?;
        parse_arms(p, op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        print_applied(ir, p, *self, "condition", &self.constraints(ir));
        p.optional_arrow_types(&ir.result_types(*self));
        print_arms(ir, p, [self.then_region(ir), self.else_region(ir)]);
        p.attr_dict(ir, self, &["condition"]);
    }
}

/// `<word> (4, %n) {attrs} : types`, after the operands `names` of `field`.
fn parse_basis(p: &mut Parser, op: &mut ParsedOp, field: &str, names: ValueNames, word: &str) -> Result<()> {
    op.add_operands(field, &p.resolve_each(&names, Type::INDEX)?);
    p.expect(word)?;
    parse_extents_in(p, op, ["(", ")"], "static_basis", "dynamic_basis")?;
    p.attr_dict(op)?;
    op.results.extend(p.enclosed(":", "", Parser::optional_types)?);
    Ok(())
}

fn print_result_types(ir: &Body, p: &mut Printer, op: Op) {
    p.attr_dict(ir, op, &["static_basis", "disjoint"]);
    p.text(" : ");
    p.types(ir.result_types(op));
}

impl Syntax for DelinearizeIndex {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let index = ValueNames::from_elem(p.operand()?, 1);
        parse_basis(p, op, "linear_index", index, "into")
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.value(self.linear_index(ir));
        print_extents_in(p, [" into (", ")"], &self.basis(ir));
        print_result_types(ir, p, *self);
    }
}

impl Syntax for LinearizeIndex {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        op.set::<bool>("disjoint", p.eat("disjoint"));
        let digits = p.enclosed("[", "]", Parser::operands)?;
        parse_basis(p, op, "digits", digits, "by")
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(if self.disjoint(ir) { " disjoint" } else { "" });
        p.list(" [", "]", self.digits(ir).iter().copied(), Printer::value);
        print_extents_in(p, [" by (", ")"], &self.basis(ir));
        print_result_types(ir, p, *self);
    }
}
