//! Loops whose iterations all run at once.

use kopt_ir::accept::{Any, Index};
use kopt_ir::props::{Array, I64Array};
use kopt_ir::text::{Argument, ImplicitTerminator, ParsedOp, Parser, Printer, Show, Syntax};
use kopt_ir::{Body, Canonicalize, OpDef, Result, Type, Verify, op, ops};

use super::{block_of, expect_block, parse_assignments, print_arrow_list, print_assignments};
use crate::interfaces::Loop;
use crate::memref::{Extents, expect_extents, extents, parse_extents_in, print_extents_in};

/// The ops of this file.
pub(super) const OPS: &[&OpDef] = ops![Forall, InParallel];

/// Runs its region once for each point of a grid, in any order or at once.
///
/// The region's arguments are an induction variable for each dimension, and then the tensors in `shared_outs`.
///
/// ```mlir
/// scf.forall (%i, %j) in (%n, 4) {
///   memref.store %zero, %m[%i, %j] : memref<?x4xf32>
/// }
/// ```
#[op("scf.forall")]
#[traits(NO_EFFECT, SINGLE_BLOCK, STACK_SCOPE)]
#[family(ImplicitTerminator(InParallel::DEF))]
#[implements(Syntax, Verify, Canonicalize, Loop)]
pub struct Forall {
    lower_bounds: Operands<Index>,
    upper_bounds: Operands<Index>,
    steps: Operands<Index>,
    shared_outs: Operands<Any>,
    #[name("staticLowerBound")]
    static_lower_bounds: Property<I64Array>,
    #[name("staticUpperBound")]
    static_upper_bounds: Property<I64Array>,
    #[name("staticStep")]
    static_steps: Property<I64Array>,
    /// Which part of a device runs each dimension.
    #[default]
    mapping: Property<Option<Array>>,
    results: Outputs<Any>,
    region: Region,
}

/// For the lower bounds, upper bounds and steps: the word before them, their property and their operands.
const LISTS: [(&str, &str, &str); 3] = [
    ("=", "staticLowerBound", "lower_bounds"),
    ("to", "staticUpperBound", "upper_bounds"),
    ("step", "staticStep", "steps"),
];

impl Forall {
    fn numbers(self, ir: &Body) -> [&[i64]; 3] {
        [self.static_lower_bounds(ir), self.static_upper_bounds(ir), self.static_steps(ir)]
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn bounds(self, ir: &Body) -> [Extents; 3] {
        std::array::from_fn(|list| extents(self.numbers(ir)[list], ir.operand_group(*self, list)))
    }
}

impl Loop for Forall {}

impl Verify for Forall {
    fn verify(self, ir: &Body) -> Result<()> {
        let rank = self.static_steps(ir).len();
        for (group, (numbers, what)) in
            self.numbers(ir).into_iter().zip(["lower bound", "upper bound", "step"]).enumerate()
        {
            if numbers.len() != rank {
                return Err(ir.error(self, "expects as many lower and upper bounds as steps"));
            }
            expect_extents(ir, *self, what, numbers, ir.operand_group(*self, group))?;
        }
        let names_dimension = |entry: &&kopt_ir::Attr| entry.as_dialect(ir, &crate::gpu::MASK).is_none();
        let dimensions = self.mapping(ir).unwrap_or_default().iter().filter(names_dimension).count();
        if dimensions != 0 && dimensions != rank {
            return Err(ir.error(self, "expects a mapping with one entry for each dimension"));
        }
        let shared = ir.types(self.shared_outs(ir));
        if shared != ir.result_types(*self) {
            return Err(ir.error(self, "expects one result of the type of each shared output"));
        }
        let args: Vec<_> = std::iter::repeat_n(Type::INDEX, rank).chain(shared).collect();
        expect_block::<InParallel>(ir, *self, self.region(ir), &args).map(drop)
    }
}

/// Reads `(4, %n)` into a list of [`LISTS`].
fn parse_bounds(p: &mut Parser, op: &mut ParsedOp, list: usize) -> Result<()> {
    let (_, property, field) = LISTS[list];
    parse_extents_in(p, op, ["(", ")"], property, field)
}

impl Syntax for Forall {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let mut args = Vec::new();
        p.list("(", ")", |p| p.value_name().map(|name| args.push(Argument::new(name, Type::INDEX))))?;
        if p.eat("in") {
            parse_bounds(p, op, 1)?;
            op.set::<I64Array>(LISTS[0].1, &vec![0; args.len()]);
            op.set::<I64Array>(LISTS[2].1, &vec![1; args.len()]);
        } else {
            (0..LISTS.len())
                .try_for_each(|list| p.expect(LISTS[list].0).and_then(|()| parse_bounds(p, op, list)))?;
        }
        if p.eat("shared_outs") {
            let (names, values) = parse_assignments(p)?;
            op.results.extend(p.optional_arrow_types()?);
            let values = p.resolve_all(&values, &op.results)?;
            op.add_operands("shared_outs", &values);
            args.extend(names.into_iter().zip(&op.results).map(|(name, &ty)| Argument::new(name, ty)));
        }
        p.region(op, &args)?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let block = block_of(ir, self.region(ir));
        let (induction_variables, shared) = ir.args(block).split_at(self.static_steps(ir).len());
        p.list(" (", ")", induction_variables.iter().copied(), Printer::value);
        let [lower, _, steps] = self.numbers(ir);
        let is_normal = lower.iter().all(|&bound| bound == 0) && steps.iter().all(|&step| step == 1);
        for ((word, ..), bounds) in
            LISTS.into_iter().zip(self.bounds(ir)).filter(|((word, ..), _)| !is_normal || *word == "to")
        {
            print_extents_in(p, [&format!(" {} (", if is_normal { "in" } else { word }), ")"], &bounds);
        }
        if !shared.is_empty() {
            print_assignments(p, " shared_outs(", shared, self.shared_outs(ir));
            print_arrow_list(p, &ir.result_types(*self));
        }
        p.text(" ");
        let show = if shared.is_empty() { Show::empty() } else { Show::TERMINATOR };
        p.region_with(ir, self.region(ir), show);
        p.attr_dict(ir, self, &LISTS.map(|(_, property, _)| property));
    }
}

/// Ends an iteration of `scf.forall`. Its region holds the ops that write the shared tensors.
#[op("scf.forall.in_parallel")]
#[format("$region attr-dict")]
#[traits(PURE, TERMINATOR, NO_TERMINATOR, SINGLE_BLOCK)]
#[implements(Verify)]
#[parent("scf.forall")]
pub struct InParallel {
    region: Region,
}

impl Verify for InParallel {
    fn verify(self, ir: &Body) -> Result<()> {
        let is_plain = ir.first_block(self.region(ir)).is_some_and(|block| ir.args(block).is_empty());
        if is_plain { Ok(()) } else { Err(ir.error(self, "expects one block, without arguments")) }
    }
}
