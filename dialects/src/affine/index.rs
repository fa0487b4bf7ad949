//! Between one index and its digits in a mixed radix.
//!
//! The *basis* has the size of each digit, the most significant first. It may leave out that one, which bounds the
//! index but changes no result.

use kopt_ir::accept::Index;
use kopt_ir::props::I64Array;
use kopt_ir::text::Syntax;
use kopt_ir::{Attr, Body, Canonicalize, DYNAMIC, Fold, Folded, Op, Result, Type, Value, Verify, op};

use crate::memref::{Extents, expect_extents, extents};

/// The digits of an index. All but the first are never negative.
///
/// ```mlir
/// %row, %column = affine.delinearize_index %id into (16, %width) : index, index
/// ```
#[op("affine.delinearize_index")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize)]
pub struct DelinearizeIndex {
    linear_index: Operand<Index>,
    dynamic_basis: Operands<Index>,
    static_basis: Property<I64Array>,
    digits: Outputs<Index>,
}

/// The index with these digits.
///
/// ```mlir
/// %id = affine.linearize_index disjoint [%row, %column] by (16, %width) : index
/// ```
#[op("affine.linearize_index")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize)]
pub struct LinearizeIndex {
    digits: Operands<Index>,
    dynamic_basis: Operands<Index>,
    static_basis: Property<I64Array>,
    /// Whether each digit is known to be below its size, and not negative.
    disjoint: Property<bool>,
    #[fixed]
    linear_index: Output<Index>,
}

impl DelinearizeIndex {
    /// The sizes of the digits.
    pub fn basis(self, ir: &Body) -> Extents {
        extents(self.static_basis(ir), self.dynamic_basis(ir))
    }
}

impl LinearizeIndex {
    /// The sizes of the digits.
    pub fn basis(self, ir: &Body) -> Extents {
        extents(self.static_basis(ir), self.dynamic_basis(ir))
    }
}

fn verify_basis(ir: &Body, op: Op, digits: usize, numbers: &[i64], values: &[Value]) -> Result<()> {
    if digits != numbers.len() && digits != numbers.len() + 1 {
        return Err(ir.error(op, "expects a basis element for each index, except possibly the first"));
    }
    expect_extents(ir, op, "basis", numbers, values)
}

impl Verify for DelinearizeIndex {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.static_basis(ir).iter().any(|&size| size <= 0 && size != DYNAMIC) {
            return Err(ir.error(self, "no basis element may be statically non-positive"));
        }
        verify_basis(ir, *self, self.digits(ir).len(), self.static_basis(ir), self.dynamic_basis(ir))
    }
}

impl Verify for LinearizeIndex {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_basis(ir, *self, self.digits(ir).len(), self.static_basis(ir), self.dynamic_basis(ir))
    }
}

impl Fold for DelinearizeIndex {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let count = self.digits(ir).len();
        if count == 1 {
            return Some(self.linear_index(ir).into());
        }
        let &[Some(index)] = constants else { return None };
        let mut rest = index.as_i64(ir)?;
        let mut digits = Vec::new();
        for &size in self.static_basis(ir).iter().rev().take(count.checked_sub(1)?) {
            digits.push(rest.rem_euclid(size));
            rest = rest.div_euclid(size);
        }
        digits.push(rest);
        Some(digits.into_iter().rev().map(|digit| Attr::int(ir, Type::INDEX, digit)).collect())
    }
}

impl Fold for LinearizeIndex {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        if let &[only] = self.digits(ir) {
            return Some(only.into());
        }
        if !self.dynamic_basis(ir).is_empty() {
            return None;
        }
        let mut sizes = self.static_basis(ir).iter().rev();
        let mut index = 0i64;
        let mut stride = 1i64;
        for &digit in constants.iter().rev() {
            index = index.wrapping_add(digit?.as_i64(ir)?.wrapping_mul(stride));
            stride = stride.wrapping_mul(*sizes.next().unwrap_or(&1));
        }
        Some(Attr::int(ir, Type::INDEX, index).into())
    }
}
