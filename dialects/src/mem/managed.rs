//! Objects on the device heap, and those of the host.

use kopt_ir::accept::I64;
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Attr, Builder, OpDef, Type, Value, op, ops};

use super::{GenericPtr, Space, ToInt};
use crate::Build;
use crate::arith::IntPredicate;

pub(super) const MANAGED_OPS: &[&OpDef] = ops![New, Free, UsableSize];

/// A new, uninitialized object of `size` bytes at a multiple of 16. One that outlasts optimization comes from the
/// device heap, and raises an exception when that is full.
///
/// A managed object lasts as long as it can be reached. An `untyped` one lasts until `mem.free`.
///
/// ```mlir
/// %object = mem.new %size
/// ```
#[op("mem.new")]
#[format("$size (`untyped` $untyped^)? (`temporary` $temporary^)? attr-dict")]
pub struct New {
    size: Operand<I64>,
    /// Whether its address may pass through memory as a number, as one from C's `malloc` may.
    #[default]
    untyped: Property<bool>,
    /// Whether nothing reaches it once its work-item has ended.
    #[default]
    temporary: Property<bool>,
    /// A string that says why it could not be eliminated.
    #[default]
    escapes: Property<Option<Attr>>,
    #[fixed]
    #[effects(allocate)]
    result: Output<GenericPtr>,
}

impl New {
    /// The alignment of every object.
    pub const ALIGNMENT: i64 = 16;

    /// A new `untyped` object.
    pub fn manual(b: &mut Builder, size: Value) -> Value {
        let new = Self::create(b, size);
        new.set_untyped(b, true);
        new.result(b)
    }

    /// A new `untyped` object at a multiple of the power of two `align`. If that is more than usual, it lies inside a
    /// larger one, after two words from which `mem.free` finds that: 0, and the distance from its start.
    pub fn aligned(b: &mut Builder, size: Value, align: Value) -> Value {
        let inside = |b: &mut Builder| {
            let size = b.minui(size, i64::MAX);
            let padded = b.addi(size, align);
            let outer = Self::manual(b, padded);
            let address = ToInt::build(b, outer);
            let mask = b.subi(align, 1);
            let past = b.andi(address, mask);
            let gap = b.subi(align, past);
            let object = b.offset(outer, gap);
            let zero = b.int(Type::I64, 0);
            for (word, offset) in [(zero, -16), (gap, -8)] {
                let place = b.offset(object, offset);
                b.store(word, place, 8);
            }
            object
        };
        match b.const_i64(align) {
            Some(0..=Self::ALIGNMENT) => Self::manual(b, size),
            Some(_) => inside(b),
            None => {
                let is_strict = b.cmpi(IntPredicate::Ugt, align, Self::ALIGNMENT);
                let generic = Space::Generic.ptr(b);
                b.if_else(
                    is_strict,
                    &[generic],
                    |b| smallvec![inside(b)],
                    |b| smallvec![Self::manual(b, size)],
                )[0]
            }
        }
    }
}

/// Ends the life of the `untyped` object that starts at `ptr`. It does nothing for null, or for an object that has
/// become a stack slot.
///
/// ```mlir
/// mem.free %object
/// ```
#[op("mem.free")]
#[format("$ptr attr-dict")]
pub struct Free {
    #[effects(free)]
    ptr: Operand<GenericPtr>,
}

/// The bytes that may be accessed of the `untyped` object that starts at `ptr`: at least those that were asked for.
#[op("mem.usable_size")]
#[format("$ptr attr-dict")]
pub struct UsableSize {
    #[effects(read)]
    ptr: Operand<GenericPtr>,
    #[fixed]
    result: Output<I64>,
}

/// The literal addresses that a front end gives to objects of the host that compiled the kernel. No
/// memory of a device is there, so they differ from the address of every `mem.new` and stack slot.
pub mod host_objects {
    use kopt_ir::{Attr, Body, Context, Param, Type};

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

    /// The attribute of a module that lists its [names].
    const NAMES: &str = "mem.host_names";

    /// The attribute of a global that is a copy of an object of the host, with a header before it.
    pub const COPY: &str = "mem.host_copy";

    /// The attribute of a [`COPY`] in which correct code writes nothing, and that leads to no other.
    pub const IMMUTABLE: &str = "mem.immutable";

    /// Says that the literals of `module` below [`END`] are objects of the host, and that these are too, at the
    /// `addresses` which they have there. A kernel can exchange references to those with the host.
    pub fn declare(module: &mut Body, addresses: &[u64]) {
        add(module, INTERNED, addresses);
    }

    /// The objects that were [declared](declare) at their own addresses, in order; `None` if no front end has
    /// declared objects.
    pub fn interned(module: &Body) -> Option<Vec<u64>> {
        listed(module, INTERNED)
    }

    /// Says that these `addresses` of the host are only names: the front end has seen to it that no code reads there.
    pub fn declare_names(module: &mut Body, addresses: &[u64]) {
        if !addresses.is_empty() {
            add(module, NAMES, addresses);
        }
    }

    /// The addresses that were [declared as names](declare_names), in order.
    pub fn names(module: &Body) -> Vec<u64> {
        listed(module, NAMES).unwrap_or_default()
    }

    /// The `#mem.alias_type` of a load of an object's header, which no object that the host passes has on the device.
    pub fn header_type(cx: &Context) -> Attr {
        let params = [Param::Text(cx.ident("header")), Param::Attr(Attr::string(cx, "objects"))];
        Attr::dialect(cx, &crate::mem::ALIAS_TYPE, &params)
    }

    fn add(module: &mut Body, key: &str, addresses: &[u64]) {
        let mut all = listed(module, key).unwrap_or_default();
        all.extend(addresses);
        all.sort_unstable();
        all.dedup();
        let list: Vec<_> =
            all.into_iter().map(|address| Attr::int(module, Type::I64, address.cast_signed())).collect();
        module.set_attr(module.root(), key, Attr::array(module, &list));
    }

    fn listed(module: &Body, key: &str) -> Option<Vec<u64>> {
        let list = module.attr(module.root(), key)?.as_array(module)?;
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
