//! Arrays in buffers, and the memrefs that they can back.

use std::fmt;

use kopt_abi::{Argument, MemRef, Scalar};

use crate::{Element, Span};

/// No type asks for more alignment.
const MAX_ALIGNMENT: u64 = 16;

/// An array in a buffer.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) span: Span<'a>,
    element: Element,
    shape: &'a [u64],
    strides: Option<&'a [i64]>,
    offset: u64,
}

impl<'a> View<'a> {
    /// The array of this `shape` that starts `span`, in row-major order. A memref whose type has a strided layout
    /// is laid over it, and the lanes of a memref of vectors are its last dimension.
    pub fn new(span: impl Into<Span<'a>>, element: Element, shape: &'a [u64]) -> Self {
        Self { span: span.into(), element, shape, strides: None, offset: 0 }
    }

    /// The array whose first element is `offset` bytes into `span`, and whose neighbours in each dimension are
    /// `strides` elements apart. A stride may be zero or negative. A memref takes it if its type allows that layout.
    pub fn strided(
        span: impl Into<Span<'a>>,
        element: Element,
        shape: &'a [u64],
        strides: &'a [i64],
        offset: u64,
    ) -> Self {
        Self { span: span.into(), element, shape, strides: Some(strides), offset }
    }

    /// The address of its first element.
    pub(crate) fn first(&self) -> u64 {
        self.span.address.wrapping_add(self.offset)
    }

    fn stride(&self, dim: usize) -> i64 {
        self.strides.map_or_else(|| row_major(self.shape, dim), |strides| strides[dim])
    }

    /// Whether it lies in its span; if not, the words for it that say why.
    pub(crate) fn check(&self) -> Result<(), String> {
        if !self.element.is_valid() {
            return Err(format!("a view of the unknown type {:?}", self.element));
        }
        if self.strides.is_some_and(|strides| strides.len() != self.shape.len()) {
            return Err(format!("{self}, and so has not one stride for each dimension"));
        }
        let dims = (0..self.shape.len()).map(|dim| (self.shape[dim], self.stride(dim)));
        if self.offset > self.span.size
            || !stays_within(dims, self.element.size() as u64, self.offset.into(), self.span.size)
        {
            return Err(format!("{self}, and so reaches outside the buffer's {} bytes", self.span.size));
        }
        Ok(())
    }

    /// Gives `value` the layout of this view as `memref`, and yields the address to pass. The view has been checked.
    pub(crate) fn fit(&self, memref: &MemRef, value: &mut Argument) -> Option<u64> {
        let first = self.first();
        if !is_aligned(first, memref) {
            return None;
        }
        let is_plain = memref.lanes == 1 && self.element.serves_as(memref.element);
        if self.strides.is_none() || !is_plain {
            let is_row_major = (0..self.shape.len())
                .all(|dim| self.shape[dim] <= 1 || self.stride(dim) == row_major(self.shape, dim));
            return (is_row_major && self.back(memref, &mut value.shape).is_some()).then_some(first);
        }
        if memref.shape.len() != self.shape.len() {
            return None;
        }
        for (dim, &size) in self.shape.iter().enumerate() {
            let wanted = memref.strides.get(dim).copied().unwrap_or(Some(row_major(self.shape, dim)));
            let stride = wanted.unwrap_or(self.stride(dim));
            // The stride of a dimension that is never stepped along does not matter.
            let is_stepped = size > 1 && !self.shape.contains(&0);
            if memref.dim(self.shape, dim) != size || (is_stepped && stride != self.stride(dim)) {
                return None;
            }
            value.shape.push(size);
            value.strides.push(stride);
        }
        let size = memref.element.size();
        value.offset = memref.offset.unwrap_or((self.offset / size) as i64);
        let start = i128::from(self.offset) - i128::from(value.offset) * i128::from(size);
        (0..=self.span.size.into()).contains(&start).then(|| self.span.address + start as u64)
    }

    /// Sets `shape` to that of this row-major array in elements of `memref`, if it can back one.
    fn back(&self, memref: &MemRef, shape: &mut Vec<u64>) -> Option<()> {
        shape.extend(self.shape);
        let mut element = self.element;
        if let Element::Complex(part) = element {
            element = Element::Float(part);
            shape.push(2);
        }
        // NumPy has no integer of more than 64 bits, so those come as several words.
        let (scalar, words) = match memref.element {
            Scalar::Int(65..) => (Scalar::Int(64), memref.element.size() / 8),
            scalar => (scalar, 1),
        };
        if !element.serves_as(scalar) {
            return None;
        }
        let per_element = memref.lanes.checked_mul(words)?;
        let mut trailing = 1_u64;
        while shape.len() > memref.shape.len() {
            trailing = trailing.checked_mul(shape.pop()?)?;
        }
        if trailing != per_element {
            let last = shape.last_mut()?;
            if trailing != 1 || !last.is_multiple_of(per_element) {
                return None;
            }
            *last /= per_element;
        }
        if shape.len() != memref.shape.len() {
            return None;
        }
        let fits = if memref.strides.is_empty() && memref.offset.unwrap_or(0) == 0 {
            shape.iter().enumerate().all(|(dim, &size)| memref.dim(shape, dim) == size)
        } else {
            lies_over(memref, shape, shape.iter().fold(1, |count, &size| count.saturating_mul(size)))
        };
        fits.then_some(())
    }
}

impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, which is {}{:?}", self.span, self.element, self.shape)?;
        match self.strides {
            Some(strides) => write!(f, " with strides {strides:?} from byte {}", self.offset),
            None => Ok(()),
        }
    }
}

/// Gives `value` the shape of `memref` over the bytes of `span`. Only the first dimension can be left open.
pub(crate) fn fit_bytes(span: Span<'_>, memref: &MemRef, value: &mut Argument) -> Option<()> {
    let size = memref.element.size().checked_mul(memref.lanes)?;
    let count = span.size / size;
    if let [first, rest @ ..] = &memref.shape[..] {
        let row = rest.iter().try_fold(1_u64, |row, &dim| row.checked_mul(dim?))?;
        let rows = || span.size.is_multiple_of(size.checked_mul(row)?).then(|| count.checked_div(row))?;
        value.shape.push(first.or_else(rows)?);
        value.shape.extend(rest.iter().flatten());
    }
    (is_aligned(span.address, memref) && lies_over(memref, &value.shape, count)).then_some(())
}

fn is_aligned(address: u64, memref: &MemRef) -> bool {
    let size = memref.element.size().saturating_mul(memref.lanes);
    address.is_multiple_of((1 << size.trailing_zeros()).min(MAX_ALIGNMENT))
}

fn row_major(shape: &[u64], dim: usize) -> i64 {
    let later = shape[dim + 1..].iter().map(|&size| size.try_into().unwrap_or(i64::MAX));
    later.fold(1, i64::saturating_mul)
}

/// Whether `memref`, which takes what its type leaves open from `shape`, stays within `count` elements.
fn lies_over(memref: &MemRef, shape: &[u64], count: u64) -> bool {
    let dims = (0..shape.len()).map(|dim| (memref.dim(shape, dim), memref.stride(shape, dim)));
    stays_within(dims, 1, memref.offset.unwrap_or(0).into(), count)
}

/// Whether an array of these sizes and strides, whose elements take `unit` and whose first is at `start`, lies
/// within `0..end`.
fn stays_within(dims: impl Iterator<Item = (u64, i64)>, unit: u64, start: i128, end: u64) -> bool {
    let (mut first, mut last) = (start, start);
    for (size, stride) in dims {
        let Some(steps) = size.checked_sub(1) else { return true };
        let reach = i128::from(steps).saturating_mul(stride.into()).saturating_mul(unit.into());
        first = first.saturating_add(reach.min(0));
        last = last.saturating_add(reach.max(0));
    }
    first >= 0 && last.saturating_add(unit.into()) <= end.into()
}
