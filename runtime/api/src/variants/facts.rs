//! What some launches of a kernel have in common. Checking a launch against it allocates nothing.

use kopt_abi::{Argument, Assumptions, Param, SpecializedLaunch};

use crate::Geometry;
use crate::arguments::Bound;

/// No access is wider, so more alignment is of no use.
const MAX_ALIGNMENT: u64 = 16;
/// The fields of a struct are not known. It is taken to be made of words of so many bytes.
const WORD: usize = 4;

/// One launch.
pub(super) struct Launch<'a> {
    bound: &'a Bound,
    shape: Shape,
}

/// Launches that differ in this, or in the layout of their arguments, do not share a variant.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    geometry: Geometry,
    alignment: u64,
    has_distinct_buffers: bool,
}

impl<'a> Launch<'a> {
    pub(super) fn new(geometry: Geometry, bound: &'a Bound) -> Self {
        let alignment = 1 << bound.addresses().fold(MAX_ALIGNMENT, |all, it| all | it).trailing_zeros();
        Self {
            bound,
            shape: Shape { geometry, alignment, has_distinct_buffers: bound.has_distinct_allocations() },
        }
    }

    pub(super) fn items(&self) -> u64 {
        let Geometry { grid, block, .. } = self.shape.geometry;
        grid.into_iter().chain(block).fold(1, |product: u64, size| product.saturating_mul(size.into()))
    }
}

#[derive(Clone)]
pub(super) struct Facts {
    shape: Shape,
    /// The first of the launches.
    model: SpecializedLaunch,
    /// For each byte of each argument, all ones if every launch has had the model's, and else 0, as for an address.
    known: Vec<Vec<u8>>,
}

impl Facts {
    pub(super) fn of(launch: &Launch) -> Self {
        let model = launch.bound.specialized(launch.shape.geometry);
        let known = |arg: &Argument| {
            let mut mask = vec![u8::MAX; arg.bytes.len()];
            arg.buffers.iter().for_each(|used| mask[used.offset as usize..][..8].fill(0));
            mask
        };
        Self { shape: launch.shape, known: model.args.iter().map(known).collect(), model }
    }

    pub(super) fn have_shape_of(&self, launch: &Launch) -> bool {
        // Most of these lists are empty, and `==` would call `memcmp` on each.
        let has_layout = |(ours, theirs): (&Argument, &Argument)| {
            ours.bytes.len() == theirs.bytes.len()
                && ours.shape.iter().eq(&theirs.shape)
                && ours.strides.iter().eq(&theirs.strides)
                && ours.offset == theirs.offset
        };
        let args = self.model.args.iter().enumerate();
        let places =
            args.flat_map(|(index, arg)| arg.buffers.iter().map(move |used| (index, used.offset as usize)));
        self.shape == launch.shape
            && self.model.args.iter().zip(launch.bound.values()).all(has_layout)
            && places.eq(launch.bound.places())
    }

    pub(super) fn hold_for(&self, launch: &Launch) -> bool {
        let agrees = |((ours, theirs), mask): ((&Argument, &Argument), &Vec<u8>)| {
            let bytes = ours.bytes.iter().zip(&theirs.bytes).zip(mask);
            bytes.fold(0, |changed, ((ours, theirs), mask)| changed | ((ours ^ theirs) & mask)) == 0
        };
        self.have_shape_of(launch)
            && self.model.args.iter().zip(launch.bound.values()).zip(&self.known).all(agrees)
    }

    /// Forgets the numbers in which `launch`, which has this shape, differs.
    pub(super) fn widen(&mut self, params: &[Param], launch: &Launch) {
        let args = self.model.args.iter().zip(launch.bound.values());
        for (((ours, theirs), mask), param) in args.zip(&mut self.known).zip(params) {
            let size = if matches!(param, Param::ByValue { .. }) { WORD } else { mask.len().max(1) };
            let numbers = ours.bytes.chunks(size).zip(theirs.bytes.chunks(size));
            for ((ours, theirs), mask) in numbers.zip(mask.chunks_mut(size)) {
                if ours != theirs {
                    mask.fill(0);
                }
            }
        }
    }

    /// The same for a compiler, which assumes what its launches have in common: two that differ in
    /// every byte that is not known.
    pub(super) fn assumptions(&self) -> Assumptions {
        let mut launches = vec![self.model.clone(); 2];
        for (launch, unknown) in launches.iter_mut().zip([u8::MIN, u8::MAX]) {
            let bytes = launch.args.iter_mut().flat_map(|arg| &mut arg.bytes);
            for (byte, _) in bytes.zip(self.known.iter().flatten()).filter(|(_, mask)| **mask == 0) {
                *byte = unknown;
            }
        }
        let mut assumptions = Assumptions::new(self.shape.alignment);
        assumptions.distinct_buffers = self.shape.has_distinct_buffers;
        assumptions.launches = launches;
        assumptions
    }
}
