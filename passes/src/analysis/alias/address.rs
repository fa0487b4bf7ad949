//! Pointers taken apart into an underlying object and an offset, and what those alone say about overlap.

use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Value};

/// A longer chain of offsets is not followed, which keeps each question cheap.
const MAX_STEPS: usize = 32;

/// A pointer, taken apart.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Address {
    /// What is left without constant offsets and casts.
    pub base: Value,
    /// The bytes from `base`.
    pub offset: i64,
    /// What is left without any offsets and casts.
    pub object: Value,
    /// The memory that it points into; generic if no pointer on the way says.
    pub space: Space,
}

impl Address {
    /// Takes `ptr` apart.
    pub fn of(ir: &Body, ptr: Value) -> Self {
        let (base, offset) = mem::base_and_offset(ir, ptr);
        let mut this =
            Self { base, offset, object: ptr, space: Space::of(ir, ptr).unwrap_or(Space::Generic) };
        for _ in 0..MAX_STEPS {
            let step =
                ir.defining_op(this.object).filter(|&op| ir.is::<mem::Offset>(op) || ir.is::<mem::Cast>(op));
            let Some(step) = step else { break };
            this.object = ir.operands(step)[0];
            this.space =
                Space::of(ir, this.object).filter(|&space| space != Space::Generic).unwrap_or(this.space);
        }
        this
    }

    /// Whether nothing writes there during a launch.
    pub fn is_read_only(self) -> bool {
        matches!(self.space, Space::Constant | Space::Param)
    }

    /// Whether it lies in a stack slot, a global or a managed object that is known by name.
    pub fn is_named(self, ir: &Body) -> bool {
        ir.defining_op(self.object).is_some_and(|op| {
            ir.is::<mem::Alloca>(op) || ir.is::<mem::AddressOf>(op) || ir.is::<mem::New>(op)
        })
    }

    /// Whether `size` bytes here may overlap `other_size` bytes at `other`. `None` is any size.
    pub(crate) fn may_overlap(
        self,
        ir: &Body,
        size: Option<u64>,
        other: Self,
        other_size: Option<u64>,
    ) -> bool {
        if self.base == other.base {
            let reaches = |from: Self, size: Option<u64>, to: Self| {
                size.is_none_or(|size| i128::from(from.offset) + i128::from(size) > i128::from(to.offset))
            };
            return reaches(self, size, other) && reaches(other, other_size, self);
        }
        let memory = |address: Self| if address.is_read_only() { Space::Generic } else { address.space };
        let spaces = [memory(self), memory(other)];
        let spaces_differ = spaces[0] != spaces[1] && !spaces.contains(&Space::Generic);
        !(spaces_differ || self.is_apart_from(ir, other) || other.is_apart_from(ir, self))
    }

    pub(super) fn has_same_object(self, ir: &Body, other: Self) -> bool {
        self.object == other.object
            || ir.constant(self.object).is_some_and(|it| Some(it) == ir.constant(other.object))
    }

    fn is_apart_from(self, ir: &Body, other: Self) -> bool {
        let is_local = self.is_named(ir) && ir.constant(self.object).is_none();
        let is_unaliased = ir
            .entry_position(self.object)
            .is_some_and(|at| ir.arg_attr(ir.root(), at, mem::NO_ALIAS).is_some());
        // Globals in workgroup memory may all name the part whose size the launch chooses.
        let may_share = self.space == Space::Workgroup && other.space == Space::Workgroup;
        !self.has_same_object(ir, other)
            && ((self.is_named(ir) && !may_share || is_unaliased) && other.is_named(ir)
                || (is_local || is_unaliased) && ir.entry_position(other.object).is_some())
    }
}
