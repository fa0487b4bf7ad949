//! The sequential loops.

use std::cmp::Ordering;

use kopt_ir::accept::{Any, I1, IntOrIndex};
use kopt_ir::smallvec::smallvec;
use kopt_ir::text::{ImplicitTerminator, Syntax};
use kopt_ir::{
    ApInt, Attr, Block, Body, Builder, Canonicalize, Op, Result, Speculation, Value, Values, Verify, op,
};

use super::{Yield, block_of, enter, expect_block, expect_yielded, leave};
use crate::arith::{self, Overflow};
use crate::interfaces::{Loop, RegionBranch, Transfers};

/// Runs its body for each value from the lower bound, in positive steps, while below the upper bound.
/// The body's arguments are that value and what the previous iteration yielded, or at first `init_args`.
///
/// ```mlir
/// %total = scf.for %i = %zero to %n step %one iter_args(%sum = %start) -> (f32) {
///   %next = arith.addf %sum, %x : f32
///   scf.yield %next : f32
/// }
/// ```
#[op("scf.for")]
#[family(ImplicitTerminator(Yield::DEF))]
#[traits(NO_EFFECT, SINGLE_BLOCK, STACK_SCOPE, FORWARDS)]
#[implements(Syntax, Verify, Canonicalize, Speculation, Loop, RegionBranch)]
pub struct For {
    lower_bound: Operand<IntOrIndex>,
    #[same_type(lower_bound)]
    upper_bound: Operand<IntOrIndex>,
    #[same_type(lower_bound)]
    step: Operand<IntOrIndex>,
    init_args: Operands<Any>,
    /// Whether the bounds and the step are read as unsigned.
    #[default]
    #[name("unsignedCmp")]
    is_unsigned: Property<bool>,
    results: Outputs<Any>,
    region: Region,
}

impl For {
    /// Makes a loop whose body `fill` builds from the induction variable and the carried values.
    /// `fill` returns what the iteration yields.
    pub fn with_body(
        b: &mut Builder,
        [lower, upper, step]: [Value; 3],
        init_args: &[Value],
        fill: impl FnOnce(&mut Builder, Value, &[Value]) -> Values,
    ) -> Self {
        let mut types = b.types(init_args);
        let op = Self::create(b, lower, upper, step, init_args, &types);
        types.insert(0, b.ty(lower));
        let region = op.region(b);
        let body = b.append_block(region, &types);
        let args: Values = b.args(body).into();
        let inside = &mut b.at(kopt_ir::Point::End(body));
        let next = fill(inside, args[0], &args[1..]);
        Yield::build(inside, &next);
        op
    }

    /// The block that each iteration runs.
    pub fn body(self, ir: &Body) -> Block {
        block_of(ir, self.region(ir))
    }

    /// The value that counts the iterations.
    pub fn induction_var(self, ir: &Body) -> Value {
        ir.args(self.body(ir))[0]
    }

    /// The values that an iteration gets from the previous one.
    pub fn iter_args(self, ir: &Body) -> &[Value] {
        &ir.args(self.body(ir))[1..]
    }

    fn trips_given(self, ir: &Body, constant: &dyn Fn(Value) -> Option<Attr>) -> Option<u64> {
        let (lower, upper) = (self.lower_bound(ir), self.upper_bound(ir));
        if lower == upper {
            return Some(0);
        }
        let int = |value| constant(value)?.as_int(ir);
        let step = int(self.step(ir));
        let is_unsigned = self.is_unsigned(ir);
        if let Some((lower, upper)) = int(lower).zip(int(upper)) {
            return count_trips(lower, upper, step, is_unsigned);
        }
        let sum = ir.def::<arith::AddI>(upper).filter(|sum| sum.lhs(ir) == lower)?;
        let distance = ir.const_int(sum.rhs(ir))?;
        let cannot_wrap = sum.overflow(ir).contains(if is_unsigned { Overflow::NUW } else { Overflow::NSW });
        count_trips(&ApInt::zero(distance.width()), distance, step, is_unsigned).filter(|_| cannot_wrap)
    }
}

/// The trip count of a loop. The distance between its bounds is read as unsigned, since it need not fit
/// the signed type: from -100 to 100 in `i8` there are 200 iterations, not none.
pub(super) fn count_trips(
    lower: &ApInt,
    upper: &ApInt,
    step: Option<&ApInt>,
    is_unsigned: bool,
) -> Option<u64> {
    let order = if is_unsigned { lower.ucmp(upper) } else { lower.scmp(upper) };
    if order != Ordering::Less {
        return Some(0);
    }
    let step = step.filter(|step| is_unsigned || !step.is_negative())?;
    let (whole, rest) = upper.sub(lower).udiv_rem(step)?;
    whole.to_u64()?.checked_add(u64::from(!rest.is_zero()))
}

impl Verify for For {
    fn verify(self, ir: &Body) -> Result<()> {
        let carried = ir.result_types(*self);
        if ir.types(self.init_args(ir)) != carried {
            return Err(ir.error(self, "expects one result for each loop-carried value, of the same type"));
        }
        let mut args = carried.clone();
        args.insert(0, ir.ty(self.lower_bound(ir)));
        let end: Yield = expect_block(ir, *self, self.region(ir), &args)?;
        expect_yielded(ir, *end, end.values(ir), &carried)
    }
}

impl Speculation for For {
    /// With another step the induction variable may wrap around, and the loop never end.
    fn is_speculatable(&self, ir: &Body) -> bool {
        ir.const_i64(self.step(ir)) == Some(1)
    }
}

impl Loop for For {
    fn trip_count(&self, ir: &Body) -> Option<u64> {
        self.trips_given(ir, &|value| ir.constant(value))
    }
}

impl RegionBranch for For {
    fn transfers(&self, ir: &Body, from: Op, constant: &dyn Fn(Value) -> Option<Attr>) -> Transfers {
        let starts = from == **self;
        let passed = if starts { self.init_args(ir) } else { ir.operands(from) };
        let iteration = enter(ir, self.region(ir), passed);
        let end = leave(ir, **self, passed);
        match (starts, self.trips_given(ir, constant)) {
            (true, Some(0)) | (false, Some(1)) => smallvec![end],
            (true, Some(_)) => smallvec![iteration],
            _ => smallvec![iteration, end],
        }
    }
}

/// Runs `before`, and while the `scf.condition` that ends it holds, `after` and then `before` again.
///
/// ```mlir
/// %last = scf.while (%x = %start) : (i32) -> i32 {
///   %more = arith.cmpi ugt, %x, %one : i32
///   scf.condition(%more) %x : i32
/// } do {
/// ^bb0(%y: i32):
///   %half = arith.shrui %y, %one : i32
///   scf.yield %half : i32
/// }
/// ```
#[op("scf.while")]
#[traits(NO_EFFECT, SINGLE_BLOCK, FORWARDS)]
#[implements(Syntax, Verify, Canonicalize, Loop, RegionBranch)]
pub struct While {
    inits: Operands<Any>,
    results: Outputs<Any>,
    before: Region,
    after: Region,
}

impl While {
    /// The op that ends `before`.
    pub fn condition(self, ir: &Body) -> Condition {
        ir.cast(ir.terminator(block_of(ir, self.before(ir)))).expect("a verified loop")
    }
}

impl Verify for While {
    fn verify(self, ir: &Body) -> Result<()> {
        let inits = ir.types(self.inits(ir));
        let results = ir.result_types(*self);
        let condition: Condition = expect_block(ir, *self, self.before(ir), &inits)?;
        let end: Yield = expect_block(ir, *self, self.after(ir), &results)?;
        expect_yielded(ir, *condition, condition.args(ir), &results)?;
        expect_yielded(ir, *end, end.values(ir), &inits)
    }
}

impl Loop for While {}

impl RegionBranch for While {
    fn transfers(&self, ir: &Body, from: Op, constant: &dyn Fn(Value) -> Option<Attr>) -> Transfers {
        let Some(test) = ir.cast::<Condition>(from) else {
            return smallvec![enter(ir, self.before(ir), ir.operands(from))];
        };
        let iteration = enter(ir, self.after(ir), test.args(ir));
        let end = leave(ir, **self, test.args(ir));
        match constant(test.condition(ir)).and_then(|known| known.as_int(ir)) {
            Some(known) if known.is_zero() => smallvec![end],
            Some(_) => smallvec![iteration],
            None => smallvec![iteration, end],
        }
    }
}

/// Ends the first region of an `scf.while`: `args` go to the second if `condition` holds, and else
/// become the loop's results.
#[op("scf.condition")]
#[format("`(` $condition `)` attr-dict ($args^ `:` type($args))?")]
#[traits(PURE, RETURN, FORWARDS)]
#[parent("scf.while")]
pub struct Condition {
    condition: Operand<I1>,
    args: Operands<Any>,
}
