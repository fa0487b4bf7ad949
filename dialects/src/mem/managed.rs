//! Objects that a garbage collector would own.

use kopt_ir::accept::I64;
use kopt_ir::{Attr, OpDef, op, ops};

use super::GenericPtr;

pub(super) const MANAGED_OPS: &[&OpDef] = ops![New];

/// A new, uninitialized object of `size` bytes at a multiple of 16. It is never freed. One that
/// outlasts optimization comes from the device heap, and raises an exception when that is full.
///
/// ```mlir
/// %object = mem.new %size
/// ```
#[op("mem.new")]
#[format("$size (`untyped` $untyped^)? attr-dict")]
pub struct New {
    size: Operand<I64>,
    /// Whether its address may pass through memory as a number, as one from C's `malloc` may.
    #[default]
    untyped: Property<bool>,
    /// A string that says why it could not be eliminated.
    #[default]
    escapes: Property<Option<Attr>>,
    #[fixed]
    #[effects(allocate)]
    result: Output<GenericPtr>,
}

/// The literal addresses that a front end gives to objects of the host that compiled the kernel. No
/// memory of a device is there, so they differ from the address of every `mem.new` and stack slot.
pub mod host_objects {
    use kopt_ir::{Attr, Body, Type};

    /// The distance from one to the next, which leaves room for the offsets of their first fields.
    pub const SPACING: u64 = 64;
    /// Those below are only names, such as types and singletons: correct code never reads them.
    pub const FIRST_WITH_CONTENTS: u64 = 1 << 19;
    /// All are below this.
    pub const END: u64 = 1 << 20;

    /// The attribute of a module that describes each object with contents, in the user's words.
    const KEY: &str = "mem.host_objects";

    /// The attribute of a module that lists its [interned] objects.
    const INTERNED: &str = "mem.interned_objects";

    /// Says that the literals of `module` below [`END`] are objects of the host, and that these are too, at the
    /// `addresses` which they have there. A kernel can exchange references to those with the host.
    pub fn declare(module: &mut Body, addresses: &[u64]) {
        let mut all = interned(module).unwrap_or_default();
        all.extend(addresses);
        all.sort_unstable();
        all.dedup();
        let list: Vec<_> =
            all.into_iter().map(|address| Attr::int(module, Type::I64, address.cast_signed())).collect();
        module.set_attr(module.root(), INTERNED, Attr::array(module, &list));
    }

    /// The objects that were [declared](declare) at their own addresses, in order; `None` if no front end has
    /// declared objects.
    pub fn interned(module: &Body) -> Option<Vec<u64>> {
        let list = module.attr(module.root(), INTERNED)?.as_array(module)?;
        Some(list.iter().filter_map(|address| address.as_i64(module)).map(i64::cast_unsigned).collect())
    }

    /// Records what the objects from [`FIRST_WITH_CONTENTS`] on are.
    pub fn describe_all(module: &mut Body, descriptions: &[String]) {
        let list: Vec<_> = descriptions.iter().map(|text| Attr::string(module, text)).collect();
        module.set_attr(module.root(), KEY, (!list.is_empty()).then(|| Attr::array(module, &list)));
    }

    /// What the object of the host is that `address` points into, if it is one with contents.
    pub fn description(module: &Body, address: u64) -> Option<&str> {
        // The tag of an object lies just before it.
        let index = address.checked_add(16)?.checked_sub(FIRST_WITH_CONTENTS)? / SPACING;
        module.attr(module.root(), KEY)?.as_array(module)?.get(usize::try_from(index).ok()?)?.as_str(module)
    }
}
