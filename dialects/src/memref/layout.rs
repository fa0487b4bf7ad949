//! Sizes, strides and offsets, of which a type or an op fixes some and leaves the rest to run time.

use kopt_ir::smallvec::SmallVec;
use kopt_ir::{
    AffineExpr, AffineOp, AttrKind, Body, Builder, Context, DYNAMIC, MemRefType, Op, Result, Shape, Strided,
    Type, Value, Values,
};

use crate::Build;

/// A number that an op holds either as an attribute or as an operand.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Extent {
    /// It is known.
    Static(i64),
    /// It is this `index`.
    Dynamic(Value),
}

impl Extent {
    /// The number, if it is static or a constant.
    pub fn known(self, ir: &Body) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => ir.const_i64(value),
        }
    }

    /// The `index` that it is.
    pub fn build(self, b: &mut Builder) -> Value {
        match self {
            Self::Static(number) => b.int(Type::INDEX, number),
            Self::Dynamic(value) => value,
        }
    }
}

/// One [`Extent`] for each dimension.
pub type Extents = SmallVec<[Extent; 4]>;

/// The list `numbers`, with the next of `values` for each that is [`DYNAMIC`].
#[doc(hidden)]
pub fn extents(numbers: &[i64], values: &[Value]) -> Extents {
    let mut values = values.iter().copied();
    let mut next = || Extent::Dynamic(values.next().expect("a value for each dynamic entry"));
    numbers.iter().map(|&number| if number == DYNAMIC { next() } else { Extent::Static(number) }).collect()
}

/// `list` split into its static and dynamic parts again, with the constants that `accept` takes made static.
pub(crate) fn with_constants(ir: &Body, list: &[Extent], accept: fn(i64) -> bool) -> (Shape, Values) {
    let mut values = Values::new();
    let number = |extent: &Extent| match *extent {
        Extent::Static(number) => number,
        Extent::Dynamic(value) => {
            ir.const_i64(value).filter(|&number| number != DYNAMIC && accept(number)).unwrap_or_else(|| {
                values.push(value);
                DYNAMIC
            })
        }
    };
    (list.iter().map(number).collect(), values)
}

/// Checks that `values` has one `what` for each [`DYNAMIC`] entry of `numbers`.
pub(crate) fn expect_extents(ir: &Body, op: Op, what: &str, numbers: &[i64], values: &[Value]) -> Result<()> {
    let wanted = numbers.iter().filter(|&&number| number == DYNAMIC).count();
    let given = values.len();
    if wanted == given {
        Ok(())
    } else {
        Err(ir.error(op, format!("expected {wanted} dynamic {what} values, got {given}")))
    }
}

/// The product, if it is known.
pub(super) fn times(a: i64, b: i64) -> i64 {
    match (a, b) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => a.checked_mul(b).unwrap_or(DYNAMIC),
    }
}

/// The sum, if it is known.
pub(super) fn plus(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_add(b).unwrap_or(DYNAMIC) }
}

/// Whether two numbers may turn out to be equal.
pub(super) fn may_equal(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// The bytes from one element of a dense memref to the next. As in LLVM, a number and each row of
/// a vector take a power of two.
pub fn element_size(cx: &Context, element: Type) -> Option<u64> {
    if let Some(part) = crate::complex::part_type(cx, element) {
        return element_size(cx, part)?.checked_mul(2);
    }
    let shape = element.as_vector(cx).map_or(&[][..], |vector| &vector.shape);
    let (&row, outer) = shape.split_last().unwrap_or((&1, &[]));
    let bytes = u64::from(element.scalar(cx).scalar_width()?.div_ceil(8)).checked_mul(row as u64)?;
    outer.iter().try_fold(bytes.checked_next_power_of_two()?, |bytes, &count| bytes.checked_mul(count as u64))
}

/// The strides of a dense buffer whose last dimension varies fastest.
pub fn row_major(shape: &[i64]) -> Shape {
    let mut strides = Shape::from_elem(1, shape.len());
    for at in (1..shape.len()).rev() {
        strides[at - 1] = times(strides[at], shape[at]);
    }
    strides
}

/// The offset and strides of `ty`, unless its rank is unknown or its layout is a map that has none.
pub fn strided(cx: &Context, ty: &MemRefType) -> Option<Strided> {
    let shape = ty.shape.as_deref()?;
    match ty.layout.map(|layout| layout.kind(cx)) {
        None => Some(Strided { offset: 0, strides: row_major(shape) }),
        Some(AttrKind::Strided(layout)) => (layout.strides.len() == shape.len()).then(|| layout.clone()),
        Some(AttrKind::AffineMap(map)) => {
            let mut layout = Strided { offset: 0, strides: Shape::from_elem(0, shape.len()) };
            let [sum] = &map.results[..] else { return None };
            add_terms(sum, 1, &mut layout).map(|()| layout)
        }
        Some(_) => None,
    }
}

/// Whether `value` is a memref whose neighbours along the last dimension are neighbours in memory.
pub(crate) fn has_dense_rows(ir: &Body, value: Value) -> bool {
    let layout = ir.ty(value).as_memref(ir).and_then(|ty| strided(ir, ty));
    layout.is_some_and(|layout| layout.strides.last().is_none_or(|&last| last == 1))
}

/// Adds `expr * factor` to `layout`, if it is linear. The parser bounds the depth of expressions.
fn add_terms(expr: &AffineExpr, factor: i64, layout: &mut Strided) -> Option<()> {
    if expr.is_symbolic() {
        layout.offset = plus(layout.offset, times(factor, expr.as_constant().unwrap_or(DYNAMIC)));
    } else if let AffineExpr::Dim(dim) = *expr {
        let stride = layout.strides.get_mut(dim as usize)?;
        *stride = plus(*stride, factor);
    } else if let Some((lhs, rhs)) = expr.sides(AffineOp::Add) {
        add_terms(lhs, factor, layout)?;
        add_terms(rhs, factor, layout)?;
    } else {
        let (term, scale) = expr.sides(AffineOp::Mul).filter(|(_, scale)| scale.is_symbolic())?;
        add_terms(term, times(factor, scale.as_constant().unwrap_or(DYNAMIC)), layout)?;
    }
    Some(())
}
