//! Finds the memory that each pointer of a kernel may point into.

use indexmap::IndexMap;
use kopt_dialects::mem::{self, Space};
use kopt_ir::bitflags::bitflags;
use kopt_ir::{Body, Id, IdMap, Ident, Op, Use, Value};
use kopt_passes::analysis::derived_pointer;
use petgraph::unionfind::UnionFind;

use super::access::Access;

bitflags! {
    /// Kinds of memory that are reached in different ways.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub(super) struct Areas: u8 {
        /// What has a device address.
        const BUFFER = 1;
        const PRIVATE = 2;
        /// The constant globals that the module holds.
        const TABLE = 4;
        const WORKGROUP = 8;
        const DYNAMIC_WORKGROUP = 16;
    }
}

impl Areas {
    /// What a pointer of `space` can point into.
    fn of(space: Space) -> Self {
        match space {
            Space::Generic => Self::all(),
            Space::Global | Space::Constant => Self::BUFFER | Self::TABLE,
            Space::Workgroup => Self::WORKGROUP | Self::DYNAMIC_WORKGROUP,
            Space::Private | Space::Param => Self::PRIVATE | Self::BUFFER,
        }
    }
}

/// A piece of memory without a device address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Object {
    Slot(Op),
    Global(Ident),
    DynamicWorkgroup,
}

impl Object {
    /// The object whose address `op` gives.
    pub(super) fn of(ir: &Body, op: Op) -> Option<Self> {
        if let Some(address) = ir.cast::<mem::AddressOf>(op) {
            Some(Self::Global(address.symbol(ir)))
        } else if ir.is::<mem::Alloca>(op) {
            Some(Self::Slot(op))
        } else {
            ir.is::<mem::DynamicWorkgroup>(op).then_some(Self::DynamicWorkgroup)
        }
    }

    /// Its area, if its address points into `space`.
    fn area(self, space: Space) -> Areas {
        match (self, space) {
            (Self::Slot(_), _) => Areas::PRIVATE,
            (Self::Global(_), Space::Workgroup) => Areas::WORKGROUP,
            (Self::Global(_), _) => Areas::TABLE,
            (Self::DynamicWorkgroup, _) => Areas::DYNAMIC_WORKGROUP,
        }
    }
}

/// What is known of a kernel's pointers. Objects that one pointer may point into are in one class.
pub(super) struct Origins {
    /// Each object, with its area and a value that is its address.
    pub objects: IndexMap<Object, (Areas, Value)>,
    areas: IdMap<Value, Areas>,
    /// Over the values, and last a member for all addresses that are stored or become numbers.
    classes: UnionFind<usize>,
}

impl Origins {
    pub(super) fn new(ir: &Body) -> Self {
        let escaped = ir.value_bound();
        let mut this =
            Self { objects: IndexMap::new(), areas: IdMap::default(), classes: UnionFind::new(escaped + 1) };
        let params = ir.entry().into_iter().flat_map(|entry| ir.args(entry));
        let mut known: Vec<(Value, Areas)> = params.map(|&param| (param, Areas::BUFFER)).collect();
        let mut unknown = Vec::new();
        for op in ir.walk() {
            let Some((result, space)) = ir.results(op).iter().find_map(|it| Some((it, Space::of(ir, it)?)))
            else {
                continue;
            };
            let is_argument = |load: mem::Load| Space::of(ir, load.ptr(ir)) == Some(Space::Param);
            if let Some(object) = Object::of(ir, op) {
                let area = object.area(space);
                let (_, first) = *this.objects.entry(object).or_insert((area, result));
                this.classes.union(first.index(), result.index());
                known.push((result, area));
            } else if ir.cast(op).is_some_and(is_argument)
                || ir.cast::<mem::Constant>(op).is_some_and(|it| it.address(ir) != 0)
            {
                known.push((result, Areas::BUFFER));
            } else if ir.is::<mem::FromInt>(op) || Access::of(ir, op).is_some() {
                unknown.push(result);
            }
        }

        let reachable = this.spread(ir, known, escaped) | Areas::BUFFER;
        for &value in &unknown {
            if Space::of(ir, value)
                .is_some_and(|space| Areas::of(space).intersects(reachable - Areas::BUFFER))
            {
                this.classes.union(value.index(), escaped);
            }
        }
        this.spread(ir, unknown.into_iter().map(|value| (value, reachable)).collect(), escaped);
        this
    }

    pub(super) fn areas(&self, pointer: Value) -> Areas {
        self.areas[pointer]
    }

    pub(super) fn class(&self, pointer: Value) -> usize {
        self.classes.find(pointer.index())
    }

    /// Adds areas to values and to all that is made from them. Returns the areas whose addresses escape.
    fn spread(&mut self, ir: &Body, mut pending: Vec<(Value, Areas)>, escaped: usize) -> Areas {
        let mut escaping = Areas::empty();
        while let Some((value, areas)) = pending.pop() {
            let Some(space) = Space::of(ir, value) else { continue };
            let new = (areas & Areas::of(space)) - self.areas[value];
            if new.is_empty() {
                continue;
            }
            self.areas[value] |= new;
            for operand in ir.uses(value) {
                let member = match derived_pointer(ir, operand) {
                    Some(next) => {
                        pending.push((next, new));
                        next.index()
                    }
                    None if is_harmless(ir, operand) => continue,
                    None => {
                        escaping |= new;
                        escaped
                    }
                };
                if new != Areas::BUFFER {
                    self.classes.union(value.index(), member);
                }
            }
        }
        escaping
    }
}

/// Whether no pointer can come of the one in `operand`.
fn is_harmless(ir: &Body, operand: Use) -> bool {
    let op = ir.user(operand);
    ir.is::<mem::Compare>(op)
        || Access::of(ir, op).is_some_and(|access| access.pointer == ir.use_position(operand))
}
