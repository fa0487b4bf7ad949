//! What host code asks of its launcher. A request has a part that is known when compiling, and words that the code gives.

use kopt_ir::{Loc, Type};

/// A place in host code that makes a request.
pub(super) struct Site {
    pub request: Request,
    pub loc: Loc,
    /// How many of its words, the first ones, are tokens to wait for.
    pub dependencies: usize,
    /// Whether it answers with a token at once, rather than waits for its work.
    pub is_async: bool,
    /// How many words it has in all.
    pub words: usize,
}

/// The words of each follow the tokens.
pub(super) enum Request {
    /// The size of each dimension; it answers with an address.
    Allocate { element_size: u64, align: u64, is_device_only: bool },
    /// An address.
    Free,
    /// None.
    Wait,
    /// The destination and the source.
    Copy(MemRef),
    /// The destination, and one element.
    Fill(MemRef),
    /// The grid, the workgroup's size, the bytes of dynamic workgroup memory, and each argument.
    Launch { kernel: String, args: Vec<Argument> },
    /// The number of a device.
    ChooseDevice,
    /// A word for each conversion of `format`; without one, its address comes first.
    Printf { format: Option<Vec<u8>> },
    /// The memref, which is written as upstream's `printMemref` functions do. `element` is a part of a complex one.
    PrintMemRef { memref: MemRef, element: Type, is_unranked: bool, has_data: bool },
    /// None; it answers with the nanoseconds since 1970.
    Time,
}

/// What an argument of a launch is in words.
#[derive(Clone, Copy)]
pub(super) enum Argument {
    /// So many words that hold a number or a vector.
    Bits(usize),
    /// One word.
    Pointer,
    MemRef(MemRef),
}

/// A memref in words: its base, its offset, its sizes and its strides.
#[derive(Clone, Copy)]
pub(super) struct MemRef {
    pub rank: usize,
    pub element_size: u64,
}

/// The answer after a failure, for which the code ends.
pub(super) const FAILED: u64 = u64::MAX;

/// The words of a request that have not been read yet.
pub(super) struct Words<'a>(pub &'a [u64]);

impl<'a> Words<'a> {
    pub(super) fn take(&mut self, count: usize) -> &'a [u64] {
        self.0.split_off(..count).expect("the words that the request has")
    }

    pub(super) fn one(&mut self) -> u64 {
        self.take(1)[0]
    }

    pub(super) fn array(&mut self, MemRef { rank, element_size }: MemRef) -> Array<'a> {
        let base = self.one();
        let offset = self.one() as i64;
        let sizes = self.take(rank);
        Array {
            base,
            offset,
            sizes,
            strides: self.take(rank).iter().map(|&stride| stride as i64).collect(),
            element_size,
        }
    }
}

/// The value of a memref.
pub(super) struct Array<'a> {
    pub base: u64,
    pub offset: i64,
    pub sizes: &'a [u64],
    pub strides: Vec<i64>,
    pub element_size: u64,
}

impl Array<'_> {
    /// The address of what lies so many `elements` after the base.
    pub(super) fn address(&self, elements: i64) -> u64 {
        self.base.wrapping_add_signed(elements.wrapping_mul(self.element_size as i64))
    }

    /// The bytes from the base to the furthest element.
    pub(super) fn reach(&self) -> std::ops::Range<u64> {
        if self.sizes.contains(&0) {
            return self.base..self.base;
        }
        let steps = || {
            self.sizes.iter().zip(&self.strides).map(|(&size, stride)| stride.wrapping_mul(size as i64 - 1))
        };
        let first = steps().fold(self.offset, |first, step| first.wrapping_add(step.min(0)));
        let last = steps().fold(self.offset, |last, step| last.wrapping_add(step.max(0)));
        self.address(first.min(0))..self.address(last.wrapping_add(1).max(0))
    }

    /// The bytes of its elements, if those follow each other in row-major order.
    pub(super) fn contiguous(&self) -> Option<std::ops::Range<u64>> {
        let mut count = 1_u64;
        for (&size, &stride) in self.sizes.iter().zip(&self.strides).rev() {
            if size > 1 && stride as u64 != count && !self.sizes.contains(&0) {
                return None;
            }
            count = count.checked_mul(size)?;
        }
        let first = self.address(self.offset);
        Some(first..first.checked_add(count.checked_mul(self.element_size)?)?)
    }
}
