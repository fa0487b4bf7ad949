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
    /// For each byte of each argument, whether all have had the model's. That of an address is not known.
    is_known: Vec<Vec<bool>>,
}

impl Facts {
    pub(super) fn of(launch: &Launch) -> Self {
        let model = launch.bound.specialized(launch.shape.geometry);
        let is_known = |arg: &Argument| {
            let mut is_known = vec![true; arg.bytes.len()];
            arg.buffers.iter().for_each(|used| is_known[used.offset as usize..][..8].fill(false));
            is_known
        };
        Self { shape: launch.shape, is_known: model.args.iter().map(is_known).collect(), model }
    }

    pub(super) fn have_shape_of(&self, launch: &Launch) -> bool {
        let has_layout = |(ours, theirs): (&Argument, &Argument)| {
            ours.bytes.len() == theirs.bytes.len()
                && ours.shape == theirs.shape
                && ours.strides == theirs.strides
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
        let agrees = |((ours, theirs), is_known): ((&Argument, &Argument), &Vec<bool>)| {
            ours.bytes
                .iter()
                .zip(&theirs.bytes)
                .zip(is_known)
                .all(|((ours, theirs), &known)| !known || ours == theirs)
        };
        self.have_shape_of(launch)
            && self.model.args.iter().zip(launch.bound.values()).zip(&self.is_known).all(agrees)
    }

    /// Forgets the numbers in which `launch`, which has this shape, differs.
    pub(super) fn widen(&mut self, params: &[Param], launch: &Launch) {
        let args = self.model.args.iter().zip(launch.bound.values());
        for (((ours, theirs), is_known), param) in args.zip(&mut self.is_known).zip(params) {
            let size = if matches!(param, Param::ByValue { .. }) { WORD } else { is_known.len().max(1) };
            let numbers = ours.bytes.chunks(size).zip(theirs.bytes.chunks(size));
            for ((ours, theirs), is_known) in numbers.zip(is_known.chunks_mut(size)) {
                if ours != theirs {
                    is_known.fill(false);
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
            for (byte, _) in bytes.zip(self.is_known.iter().flatten()).filter(|(_, is_known)| !**is_known) {
                *byte = unknown;
            }
        }
        let mut assumptions = Assumptions::new(self.shape.alignment);
        assumptions.distinct_buffers = self.shape.has_distinct_buffers;
        assumptions.launches = launches;
        assumptions
    }
}
