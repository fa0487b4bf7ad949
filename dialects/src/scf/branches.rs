//! The ops that run one of their regions once.

use kopt_ir::accept::{Any, I1, Index};
use kopt_ir::props::I64Array;
use kopt_ir::smallvec::smallvec;
use kopt_ir::text::{ImplicitTerminator, Syntax};
use kopt_ir::{Attr, Body, Builder, Canonicalize, Op, Point, Region, Result, Value, Values, Verify, op};

use super::{Yield, enter, expect_block, expect_yielded, leave};
use crate::interfaces::{RegionBranch, Transfers};

/// Runs the first region if `condition` holds, and else the second, which only an op with results needs.
///
/// ```mlir
/// %least = scf.if %less -> (f32) {
///   scf.yield %a : f32
/// } else {
///   scf.yield %b : f32
/// }
/// ```
#[op("scf.if")]
#[family(ImplicitTerminator(Yield::DEF))]
#[traits(PURE, SINGLE_BLOCK, FORWARDS)]
#[implements(Syntax, Verify, Canonicalize, RegionBranch)]
pub struct If {
    condition: Operand<I1>,
    results: Outputs<Any>,
    then_region: Region,
    else_region: Region,
}

/// Checks that `region` is one block without arguments that yields the results of `op`.
fn verify_arm(ir: &Body, op: Op, region: Region) -> Result<()> {
    let end: Yield = expect_block(ir, op, region, &[])?;
    expect_yielded(ir, *end, end.values(ir), &ir.result_types(op))
}

impl If {
    /// Makes a condition that yields what `then` builds if it holds, and else `otherwise`.
    pub fn with_arms(
        b: &mut Builder,
        condition: Value,
        then: impl FnOnce(&mut Builder) -> Values,
        otherwise: &[Value],
    ) -> Self {
        let op = Self::create(b, condition, &b.types(otherwise));
        let [first, second] = [op.then_region(b), op.else_region(b)];
        let block = b.append_block(first, &[]);
        let inside = &mut b.at(Point::End(block));
        let values = then(inside);
        Yield::build(inside, &values);
        if !otherwise.is_empty() {
            let block = b.append_block(second, &[]);
            Yield::build(&mut b.at(Point::End(block)), otherwise);
        }
        op
    }
}

impl Verify for If {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_arm(ir, *self, self.then_region(ir))?;
        match ir.first_block(self.else_region(ir)) {
            Some(_) => verify_arm(ir, *self, self.else_region(ir)),
            None if self.results(ir).is_empty() => Ok(()),
            None => Err(ir.error(self, "must have an else block if defining values")),
        }
    }
}

impl RegionBranch for If {
    fn transfers(&self, ir: &Body, from: Op, constant: &dyn Fn(Value) -> Option<Attr>) -> Transfers {
        if from != **self {
            return smallvec![leave(ir, **self, ir.operands(from))];
        }
        let known = constant(self.condition(ir)).and_then(|known| known.as_int(ir));
        let arms = [(self.then_region(ir), true), (self.else_region(ir), false)].into_iter();
        let way = |(arm, _)| {
            if ir.first_block(arm).is_some() { enter(ir, arm, &[]) } else { leave(ir, **self, &[]) }
        };
        arms.filter(|&(_, when)| known.is_none_or(|known| known.is_zero() != when)).map(way).collect()
    }
}

/// Runs the region of the case that equals `arg`, or else the default.
///
/// ```mlir
/// scf.index_switch %which
/// case 2 {
///   scf.yield
/// }
/// default {
/// }
/// ```
#[op("scf.index_switch")]
#[family(ImplicitTerminator(Yield::DEF))]
#[traits(PURE, SINGLE_BLOCK, FORWARDS)]
#[implements(Syntax, Verify, Canonicalize, RegionBranch)]
pub struct IndexSwitch {
    arg: Operand<Index>,
    cases: Property<I64Array>,
    results: Outputs<Any>,
    default_region: Region,
    case_regions: Regions,
}

impl IndexSwitch {
    /// The region that runs when the argument is `value`.
    pub(super) fn region_for(self, ir: &Body, value: i64) -> Region {
        let case = self.cases(ir).iter().position(|&case| case == value);
        case.map_or(self.default_region(ir), |case| self.case_regions(ir)[case])
    }
}

impl Verify for IndexSwitch {
    fn verify(self, ir: &Body) -> Result<()> {
        let mut cases = self.cases(ir).to_vec();
        let regions = self.case_regions(ir).len();
        if cases.len() != regions {
            return Err(ir.error(self, format!("has {regions} case regions but {} case values", cases.len())));
        }
        cases.sort_unstable();
        if let Some(pair) = cases.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(ir.error(self, format!("has duplicate case value: {}", pair[0])));
        }
        ir.regions(*self).iter().try_for_each(|&region| verify_arm(ir, *self, region))
    }
}

impl RegionBranch for IndexSwitch {
    fn transfers(&self, ir: &Body, from: Op, constant: &dyn Fn(Value) -> Option<Attr>) -> Transfers {
        if from != **self {
            return smallvec![leave(ir, **self, ir.operands(from))];
        }
        match constant(self.arg(ir)).and_then(|known| known.as_i64(ir)) {
            Some(value) => smallvec![enter(ir, self.region_for(ir, value), &[])],
            None => ir.regions(**self).iter().map(|&region| enter(ir, region, &[])).collect(),
        }
    }
}

/// Runs its region once. The region may have many blocks, even inside an op that allows only one.
///
/// ```mlir
/// %x = scf.execute_region -> i32 {
///   scf.yield %y : i32
/// }
/// ```
#[op("scf.execute_region")]
#[traits(NO_EFFECT, FORWARDS)]
#[implements(Syntax, Verify, Canonicalize, RegionBranch)]
pub struct ExecuteRegion {
    /// Keeps `canonicalize` from dissolving the op.
    #[default]
    no_inline: Property<bool>,
    results: Outputs<Any>,
    region: Region,
}

impl Verify for ExecuteRegion {
    fn verify(self, ir: &Body) -> Result<()> {
        match ir.first_block(self.region(ir)) {
            None => return Err(ir.error(self, "region needs to have at least one block")),
            Some(entry) if !ir.args(entry).is_empty() => {
                return Err(ir.error(self, "region cannot have any arguments"));
            }
            Some(_) => {}
        }
        let mut ends = ir.blocks(self.region(ir)).filter_map(|block| ir.cast::<Yield>(ir.last_op(block)?));
        ends.try_for_each(|end| expect_yielded(ir, *end, end.values(ir), &ir.result_types(*self)))
    }
}

impl RegionBranch for ExecuteRegion {
    fn transfers(&self, ir: &Body, from: Op, _: &dyn Fn(Value) -> Option<Attr>) -> Transfers {
        smallvec![if from == **self {
            enter(ir, self.region(ir), &[])
        } else {
            leave(ir, **self, ir.operands(from))
        }]
    }
}
