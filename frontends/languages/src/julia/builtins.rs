//! What Julia's runtime answers from the host's types and symbols, answered from their images.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, debug};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Builder, Op, Type, Value};

use super::constants::{Constants, literal};
use super::images::{Descriptor, Field, SYMBOL_NAME};
use super::objects::{self, HEADER, SmallTag, compare};
use super::refusals::Refusal;

fn assert(b: &mut Builder, condition: Value, kind: &str, message: &str) {
    let [kind, message] = [kind, message].map(|text| b.ident(text));
    debug::Assert::build(b, condition, kind, message);
}

fn check_index(b: &mut Builder, index: Value, count: Value) {
    let is_inside = b.cmpi(IntPredicate::Ult, index, count);
    assert(b, is_inside, "bounds", "BoundsError");
}

/// The field of `object` at `index`, from 0, in a box.
pub(super) fn field(b: &mut Builder, object: Value, index: Value, constants: &Constants) -> Option<Value> {
    let generic = Space::Generic.ptr(b);
    if let Some([array, count]) = boxed_elements(b, object) {
        let count = b.zext(count, Type::I64);
        check_index(b, index, count);
        let bytes = b.shli(index, 3);
        let element = b.offset(array, bytes);
        return Some(b.load(element, generic, 8));
    }
    let fields = &constants.visible_type(b, object)?.fields;
    let types = fields.iter().map(|field| match field.inline {
        Some(address) => constants.images.types.get(&address).map(Some),
        None => Some(None),
    });
    let fields: Vec<_> = fields.iter().zip(types.collect::<Option<Vec<_>>>()?).collect();
    let count = b.int(Type::I64, fields.len() as i64);
    (!fields.is_empty()).then(|| {
        check_index(b, index, count);
        field_among(b, object, index, 0, &fields)
    })
}

/// The array and the number of the boxes that the tuple `object` is made of, as that of variable arguments is.
fn boxed_elements(b: &Builder, object: Value) -> Option<[Value; 2]> {
    let (callee, &[_, array, count]) = mem::named_call(b, b.defining_op(object)?)? else { return None };
    let fits = Space::of(b, array).is_some() && b.ty(count).is_int();
    (fits && super::runtime_name(callee.as_str(b)) == Some("f_tuple")).then_some([array, count])
}

/// Chooses by bisection among `fields`, the first of which has the index `first`.
fn field_among(
    b: &mut Builder,
    object: Value,
    index: Value,
    first: usize,
    fields: &[(&Field, Option<&Descriptor>)],
) -> Value {
    let generic = Space::Generic.ptr(b);
    let &[(field, ty)] = fields else {
        let (low, high) = fields.split_at(fields.len() / 2);
        let middle = first + low.len();
        let is_low = b.cmpi(IntPredicate::Ult, index, middle as i64);
        let among = |b: &mut Builder, first, fields| smallvec![field_among(b, object, index, first, fields)];
        return b.if_else(is_low, &[generic], |b| among(b, first, low), |b| among(b, middle, high))[0];
    };
    let place = b.offset(object, field.offset as i64);
    match ty {
        None => {
            let reference = b.load(place, generic, 8);
            let is_defined = compare(b, IntPredicate::Ne, reference, 0);
            assert(b, is_defined, "undefined", "UndefRefError");
            reference
        }
        Some(&Descriptor { instance: Some(instance), .. }) => literal(b, instance),
        Some(ty) => {
            let size = b.int(Type::I64, ty.size as i64);
            let tag = literal(b, ty.tag);
            let boxed = objects::allocate(b, size, Some(tag));
            mem::Copy::build(b, place, boxed, size, mem::align_at(8, field.offset), false);
            boxed
        }
    }
}

/// Whether the concrete type `ty` is a subtype of the constant `bound`.
pub(super) fn is_subtype(b: &mut Builder, ty: Value, bound: Value, constants: &Constants) -> Option<Value> {
    let types = &constants.images.types;
    let bound = b.def::<mem::Constant>(bound)?.address(b);
    // These two have subtypes that are not declared so.
    types.get(&bound).filter(|bound| !["Core.Tuple", "Core.Type"].contains(&&*bound.name))?;
    let mut is_among = b.bool(false);
    for &address in types.keys() {
        let supertypes =
            std::iter::successors(Some(address), |it| types.get(it)?.supertype.filter(|up| up != it));
        if supertypes.take(types.len()).any(|supertype| supertype == bound) {
            let is_this = compare(b, IntPredicate::Eq, ty, address);
            is_among = b.ori(is_among, is_this);
        }
    }
    Some(is_among)
}

/// The `objectid` of a mutable object, which need only differ from those of others.
pub(super) fn identity(b: &mut Builder, object: Value, constants: &Constants) -> Option<Value> {
    let has_text = |tag| [SmallTag::String, SmallTag::Symbol].map(SmallTag::value).contains(&tag);
    let ty = constants.visible_type(b, object)?;
    (ty.is_mutable && !has_text(ty.tag)).then(|| mem::ToInt::build(b, object))
}

const UNKNOWN_SYMBOL: &str = "the kernel reads a symbol that only the host knows";

/// Replaces the load `op` of a symbol's hash.
pub(super) fn raise_symbol_hash(b: &mut Builder, op: mem::Load, constants: &Constants) {
    if constants.handed_symbols.is_empty() {
        return Refusal::of_symbol().replace(b, *op, &[]);
    }
    let field = op.ptr(b);
    let symbol = b.def::<mem::Offset>(field).map_or(field, |step| step.ptr(b));
    let mut is_known = b.bool(false);
    let mut hash = b.int(Type::I64, 0);
    for handed in &constants.handed_symbols {
        let is_this = compare(b, IntPredicate::Eq, symbol, handed.address);
        is_known = b.ori(is_known, is_this);
        hash = b.select(is_this, handed.hash.cast_signed(), hash);
    }
    assert(b, is_known, "host-memory", UNKNOWN_SYMBOL);
    b.replace(op, &[hash]);
}

/// What the call `op` of `pointer_from_objref` gives. Code finds a symbol's name by a step from there.
pub(super) fn pointer_to(b: &mut Builder, op: Op, object: Value, constants: &Constants) -> Value {
    let steps_to_name = |user| {
        b.cast::<mem::Offset>(user).is_some_and(|step| b.const_i64(step.bytes(b)) == Some(SYMBOL_NAME))
    };
    if !b.users(b.result(op)).any(steps_to_name)
        || b.def::<mem::New>(mem::base_and_offset(b, object).0).is_some()
    {
        return object;
    }
    let global = Space::Global.ptr(b);
    let mut pointer = object;
    for handed in &constants.handed_symbols {
        let image = mem::AddressOf::build(b, handed.image, global);
        let copy = b.offset(image, HEADER);
        let copy = b.cast_ptr(copy, Space::Generic);
        let is_this = compare(b, IntPredicate::Eq, object, handed.address);
        pointer = b.select(is_this, copy, pointer);
    }
    // Asking for the type of an object that the host has passed is an exception already.
    let tag = objects::type_of(b, object, constants);
    let is_other = compare(b, IntPredicate::Ne, tag, SmallTag::Symbol.value());
    let is_copy = mem::Compare::build(b, IntPredicate::Ne, pointer, object);
    let is_readable = b.ori(is_other, is_copy);
    assert(b, is_readable, "host-memory", UNKNOWN_SYMBOL);
    pointer
}
