//! The casts that stand between builtin types and what upstream lowers them to, where a front end mixes both.

use kopt_dialects::mem::{Descriptor, Space};
use kopt_dialects::memref::{self, element_size};
use kopt_dialects::{Build, idioms, vector};
use kopt_ir::builtin::UnrealizedConversionCast;
use kopt_ir::{Builder, DYNAMIC, Op, Type, Types, Value, Values};

use super::layout::is_llvm;

/// A cast of `parts` to the type `ty`.
pub(super) fn unrealized(b: &mut Builder, parts: &[Value], ty: Type) -> Value {
    let cast = b.build_plain(UnrealizedConversionCast::DEF, parts, &[ty]);
    b.result(cast)
}

/// The values of the types `wanted` that the cast `op` makes of `parts`, unless upstream gives it no meaning.
pub(super) fn convert(b: &mut Builder, op: Op, parts: &[Value], wanted: &[Type]) -> Option<Values> {
    let given = b.types(parts);
    let one = |value| Values::from_elem(value, 1);
    let involves_llvm = b.types(b.operands(op)).iter().chain(&b.result_types(op)).any(|&ty| is_llvm(b, ty));
    match (&given[..], wanted) {
        _ if given[..] == *wanted => Some(parts.into()),
        (&[from], &[to]) if from.as_memref(b).is_some() && to.as_memref(b).is_some() => {
            let [from_size, to_size] = [from, to].map(|ty| element_size(b, ty.element(b)?));
            let descriptor = Descriptor::of(b, parts[0]).filter(|_| from_size == to_size)?;
            descriptor.join(b, to).map(one)
        }
        (&[from], _) if from.as_memref(b).is_some() && involves_llvm => take_apart(b, parts[0], wanted),
        (_, &[to]) if to.as_memref(b).is_some() && involves_llvm => put_together(b, parts, to).map(one),
        (&[Type::INDEX], &[to]) | (&[to], &[Type::INDEX]) if to.is_int() => {
            Some(one(b.sext(parts[0], wanted[0])))
        }
        // A vector of several dimensions is an array of its rows.
        (&[from], &[row, ..]) if involves_llvm && has_rows(b, from, wanted) => {
            let lanes = row.lanes(b)?;
            let types = Types::from_elem(row.scalar(b), lanes * wanted.len());
            let elements = vector::ToElements::create(b, parts[0], &types);
            let elements = b.results(*elements).to_vec();
            Some(elements.chunks(lanes).map(|lanes| idioms::join(b, row, lanes)).collect())
        }
        (rows, &[to]) if involves_llvm && has_rows(b, to, rows) => {
            let elements: Values = parts.iter().flat_map(|&row| idioms::split(b, row)).collect();
            Some(one(vector::FromElements::build(b, &elements, to)))
        }
        _ => None,
    }
}

/// Whether `ty` is a vector that `rows` make up.
fn has_rows(b: &Builder, ty: Type, rows: &[Type]) -> bool {
    let Some(lanes) = rows.first().and_then(|row| row.lanes(b)) else { return false };
    ty.as_vector(b).is_some_and(|vector| vector.element == rows[0].scalar(b))
        && rows.iter().all(|&row| row == rows[0])
        && ty.element_count(b) == Some((lanes * rows.len()) as u64)
}

/// The descriptor of `source`: the pointer to free, the base, and its numbers. Or else the bare pointer.
fn take_apart(b: &mut Builder, source: Value, wanted: &[Type]) -> Option<Values> {
    let space = Space::of_type(b, *wanted.first()?)?;
    let Descriptor { base, numbers } = Descriptor::of(b, source)?;
    let base = b.cast_ptr(base, space);
    match *wanted {
        [_] => Some(Values::from_elem(base, 1)),
        [first, second, ref rest @ ..]
            if first == second && rest.len() == numbers.len() && rest.iter().all(|ty| ty.is_int()) =>
        {
            Some(
                [base, base]
                    .into_iter()
                    .chain(numbers.into_iter().zip(rest).map(|(number, &ty)| b.sext(number, ty)))
                    .collect(),
            )
        }
        _ => None,
    }
}

/// Undoes [`take_apart`].
fn put_together(b: &mut Builder, parts: &[Value], ty: Type) -> Option<Value> {
    let (base, numbers) = match *parts {
        [base] => {
            let layout = memref::strided(b, ty.as_memref(b)?)?;
            let fixed = [&[layout.offset], ty.shape(b)?, &layout.strides].concat();
            if fixed.contains(&DYNAMIC) {
                return None;
            }
            (base, fixed.into_iter().map(|number| b.int(Type::INDEX, number)).collect())
        }
        [_, base, ref numbers @ ..] if numbers.iter().all(|&number| b.ty(number).is_int()) => {
            (base, numbers.iter().map(|&number| b.sext(number, Type::INDEX)).collect())
        }
        _ => return None,
    };
    Space::of(b, base)?;
    Descriptor { base, numbers }.join(b, ty)
}
