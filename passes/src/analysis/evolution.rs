//! Scalar evolution: integers and addresses as affine expressions of the values that they are computed from.
//!
//! Sums, differences, casts, and products and shifts with a constant are looked through. Any other value is a
//! *symbol*, read as signed. Machine integers wrap, so a [`Form`] equals its value only modulo the width, unless
//! an overflow flag or the ranges show it to be *exact*. Only an exact form survives an extension:
//!
//! ```text
//! %a = addi %i, 1 overflow<nsw> : i32      i + 1, exact
//! %b = muli (extsi %a), 4 : i64            4 * i + 4, exact by its range
//! %c = addi %i, 1 : i32                    i + 1, modulo 2^32
//! %d = extsi %c : i32 to i64               c
//! ```
//!
//! A form whose symbols are invariant in a loop, or induction variables of it, is an *add-recurrence*
//! `{start, +, step}` there. As with ranges, all this holds wherever the value is not poison.

use std::rc::Rc;

use kopt_dialects::arith::{Cast, IntBinary, Overflow};
use kopt_dialects::{launch, mem};
use kopt_ir::pass::{Analysis, PassContext};
use kopt_ir::{Body, IdMap, Op, Value};

use super::{InductionVariable, KnownBits, Linear, LoopId, Loops, Range, Ranges, width_of};

/// How many ops back a question without the analysis looks, and how many loops out one about alignment.
const DEPTH: u32 = 6;
/// How many offsets a pointer is followed through.
const MAX_OFFSETS: usize = 32;
/// No larger modulus or alignment is reported.
const MAX_LOW_BITS: u32 = 32;

/// An integer as an affine expression.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Form {
    /// What the integer equals, modulo its width.
    pub linear: Linear,
    /// Whether the integer, read as signed, equals it outright.
    pub is_exact: bool,
}

impl Form {
    fn opaque(ir: &Body, value: Value) -> Self {
        Self { linear: ir.const_i64(value).map_or(Linear::symbol(value), Linear::constant), is_exact: true }
    }

    /// An expression that `value`, whose form this is, equals outright.
    fn into_exact(self, value: Value) -> Linear {
        if self.is_exact { self.linear } else { Linear::symbol(value) }
    }

    /// The form of the result of `op`, from those of its operands and what `range` knows of values there.
    fn of_op(
        ir: &Body,
        op: Op,
        form: &dyn Fn(Value) -> Self,
        range: &dyn Fn(Value) -> Option<Range>,
    ) -> Option<Self> {
        let &first = ir.operands(op).first()?;
        let width = width_of(ir, ir.results(op).iter().next()?)?;
        let from = width_of(ir, first)?;
        let whole = Range::of_width(width);
        let fits = |linear: &Linear| linear.range(range).is_some_and(|it| it.is_within(whole));
        if let Some(cast) = ir.family::<Cast>(op) {
            let input = form(first);
            let keeps_value = match cast {
                Cast::TruncI | Cast::IndexCast | Cast::IndexCastUI if from >= width => {
                    let is_kept = from == width || range(first).is_some_and(|it| it.is_within(whole));
                    let is_exact = input.is_exact && is_kept || fits(&input.linear);
                    return Some(Self { linear: input.linear, is_exact });
                }
                Cast::ExtSI | Cast::IndexCast => true,
                Cast::ExtUI | Cast::IndexCastUI => range(first).is_some_and(|it| it.min >= 0),
                _ => false,
            };
            return keeps_value.then(|| Self { linear: input.into_exact(first), is_exact: true });
        }
        let kind = ir.family::<IntBinary>(op)?;
        if !matches!(kind, IntBinary::AddI | IntBinary::SubI | IntBinary::MulI | IntBinary::ShLI) {
            return None;
        }
        let second = ir.operands(op)[1];
        let apply = |lhs: &Linear, rhs: &Linear| match kind {
            IntBinary::AddI => lhs.plus(rhs, 1),
            IntBinary::SubI => lhs.plus(rhs, -1),
            IntBinary::MulI => {
                rhs.as_constant().map_or_else(|| rhs.scaled(lhs.as_constant()?), |it| lhs.scaled(it))
            }
            _ => lhs.scaled(1 << KnownBits::shift_amount(ir, second).filter(|&amount| amount < 63)?),
        };
        let (lhs, rhs) = (form(first), form(second));
        if Overflow::of(ir, op).contains(Overflow::NSW) {
            return Some(Self {
                linear: apply(&lhs.into_exact(first), &rhs.into_exact(second))?,
                is_exact: true,
            });
        }
        let linear = apply(&lhs.linear, &rhs.linear)?;
        let unwrapped = range(first).zip(range(second)).and_then(|(a, b)| Range::apply(kind, a, b, width));
        let cannot_wrap = lhs.is_exact && rhs.is_exact && unwrapped.is_some_and(|it| it.is_within(whole));
        Some(Self { is_exact: cannot_wrap || fits(&linear), linear })
    }

    /// The form of `value` from the last few ops alone, for code that changes between questions.
    fn nearby(ir: &Body, value: Value, depth: u32) -> Self {
        let inner = |operand| Self::nearby(ir, operand, depth - 1);
        let whole = |value| width_of(ir, value).map(Range::of_width);
        let op = if depth > 0 { ir.defining_op(value) } else { None };
        op.and_then(|op| Self::of_op(ir, op, &inner, &whole)).unwrap_or_else(|| Self::opaque(ir, value))
    }

    /// A modulus, and the remainder that the sum of the 64-bit `terms` leaves by it. It needs no analysis.
    pub fn congruence_of_sum(ir: &Body, terms: impl IntoIterator<Item = Value>) -> (i64, i64) {
        let mut modulus = 0;
        let mut remainder = 0_i128;
        for term in terms {
            let Self { linear, is_exact } = Self::nearby(ir, term, DEPTH);
            // What wraps around keeps only its low bits.
            modulus = gcd(modulus, if is_exact { 0 } else { 1 << MAX_LOW_BITS });
            remainder += i128::from(linear.constant);
            for &(symbol, coefficient) in linear.terms() {
                let known = KnownBits::of(ir, symbol);
                let low = known.known_low_bits().min(MAX_LOW_BITS);
                modulus = gcd(modulus, u128::from(coefficient.unsigned_abs()) << low);
                remainder += i128::from(coefficient) * (known.ones & KnownBits::mask(low)) as i128;
            }
        }
        if modulus == 0 || modulus > 1 << MAX_LOW_BITS {
            modulus = gcd(modulus, 1 << MAX_LOW_BITS);
        }
        (modulus as i64, remainder.rem_euclid(modulus as i128) as i64)
    }
}

fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// A pointer as an affine offset from another.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct PointerForm {
    /// What is left without offsets.
    pub root: Value,
    /// The bytes from there, modulo 2^64.
    pub offset: Linear,
}

/// `{start, +, step}`: an expression that is `start + n * step` in iteration `n` of a loop, counted from 0.
///
/// That is so modulo the width of the narrowest induction variable in it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct AddRecurrence {
    /// In values that the loop does not change.
    pub start: Linear,
    /// 0 for an invariant.
    pub step: i64,
}

/// The forms of the integers of one function, whose blocks are all in its own region.
pub struct Evolution {
    ranges: Rc<Ranges>,
    forms: IdMap<Value, Option<Form>>,
}

impl Analysis for Evolution {
    fn compute(ir: &Body, cx: &PassContext) -> Self {
        Self::new(ir, cx.analysis(ir))
    }
}

impl Evolution {
    /// Finds the forms of all values of `ir`.
    pub fn new(ir: &Body, ranges: Rc<Ranges>) -> Self {
        let mut this = Self { ranges, forms: IdMap::default() };
        for block in ir.reverse_post_order(ir.root_region()) {
            for op in ir.ops(block) {
                let range = |value| this.ranges.at(ir, value, block);
                if let Some(form) = Form::of_op(ir, op, &|value| this.form(ir, value), &range) {
                    this.forms[ir.result(op)] = Some(form);
                }
            }
        }
        this
    }

    /// The ranges that it was computed with.
    pub fn ranges(&self) -> &Ranges {
        &self.ranges
    }

    /// The loops that it was computed with.
    pub fn loops(&self) -> &Loops {
        self.ranges.loops()
    }

    /// The form of the integer `value`, which has at most 64 bits.
    pub fn form(&self, ir: &Body, value: Value) -> Form {
        self.forms[value].clone().unwrap_or_else(|| Form::opaque(ir, value))
    }

    /// An expression that the integer `value`, read as signed, equals outright.
    pub fn exact(&self, ir: &Body, value: Value) -> Linear {
        match &self.forms[value] {
            Some(form) if form.is_exact => form.linear.clone(),
            Some(_) => Linear::symbol(value),
            None => ir.const_i64(value).map_or(Linear::symbol(value), Linear::constant),
        }
    }

    /// The form of the pointer `ptr`.
    pub fn pointer(&self, ir: &Body, ptr: Value) -> PointerForm {
        let mut form = PointerForm { root: ptr, offset: Linear::constant(0) };
        for _ in 0..MAX_OFFSETS {
            let Some(step) = ir.def::<mem::Offset>(form.root) else { break };
            let Some(offset) = form.offset.plus(&self.form(ir, step.bytes(ir)).linear, 1) else { break };
            form = PointerForm { root: step.ptr(ir), offset };
        }
        form
    }

    /// `linear` as an add-recurrence of the loop `id`, if it is one.
    pub fn recurrence(&self, ir: &Body, linear: &Linear, id: LoopId) -> Option<AddRecurrence> {
        let mut step = 0_i64;
        let start = linear.substituted(|symbol| {
            if self.loops().is_invariant(ir, id, symbol) {
                return Some(Linear::symbol(symbol));
            }
            let (variable, _, start) =
                InductionVariable::of(ir, self.loops(), symbol).filter(|it| it.1 == id)?;
            step = step.checked_add(variable.step.checked_mul(linear.coefficient(symbol))?)?;
            Some(self.exact(ir, start))
        })?;
        Some(AddRecurrence { start, step })
    }

    /// The greatest power of two that is known to divide the address `pointer`.
    pub fn alignment(&self, ir: &Body, pointer: &PointerForm) -> u64 {
        mem::align_at(
            object_alignment(ir, pointer.root),
            1_u64 << self.trailing_zeros(ir, &pointer.offset, DEPTH),
        )
    }

    fn trailing_zeros(&self, ir: &Body, linear: &Linear, depth: u32) -> u32 {
        let of_symbol = |symbol| match InductionVariable::of(ir, self.loops(), symbol) {
            Some((variable, _, start)) if depth > 0 => {
                let start = self.trailing_zeros(ir, &self.exact(ir, start), depth - 1);
                start.min(variable.step.trailing_zeros())
            }
            _ => KnownBits::of(ir, symbol).zeros.trailing_ones(),
        };
        let terms =
            linear.terms().iter().map(|&(symbol, factor)| factor.trailing_zeros() + of_symbol(symbol));
        terms.fold(linear.constant.trailing_zeros().min(MAX_LOW_BITS), u32::min)
    }
}

/// What the parameter or the launch's buffer that `root` is guarantees of its address.
fn object_alignment(ir: &Body, root: Value) -> u64 {
    let (base, offset) = mem::base_and_offset(ir, root);
    let declared = ir.entry_position(base).and_then(|position| ir.arg_attr(ir.root(), position, mem::ALIGN));
    let of_buffer = || {
        super::alias::buffer_of(ir, base)?;
        ir.attr(ir.root(), launch::BUFFER_ALIGN)
    };
    let align = declared.or_else(of_buffer).and_then(|align| align.as_i64(ir));
    mem::align_at(align.unwrap_or(1).max(1) as u64, offset)
}
