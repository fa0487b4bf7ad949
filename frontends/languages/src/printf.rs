//! The three ways in which `printf` gets its arguments: listed, packed in a buffer, or sent piece by piece.

use kopt_abi::printf::{Parameter, parameters};
use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, gpu};
use kopt_ir::{Builder, Context, Def, Type, Value, Values};
use rustc_hash::FxHashSet;

use crate::Arg::{Any, Ptr};
use crate::{Arg, Call, Rule};

/// `printf(format, ...)`
pub(crate) fn listed() -> Rule {
    Rule::variadic([Ptr], |c, [format], args| for_each_format(c, format, |b, format| print(b, format, args)))
}

/// CUDA's `vprintf(format, buffer)`, where each argument is aligned to its size.
pub(crate) fn packed() -> Rule {
    Rule::new([Ptr; 2], |c, [format, buffer]| {
        for_each_format(c, format, |c, format| {
            let types = argument_types(c, format);
            let mut end = 0_u64;
            let load = |ty| {
                let size = mem::size_of(c, ty).expect("a number or pointer");
                let start = end.next_multiple_of(size);
                end = start + size;
                let address = c.offset(buffer, start as i64);
                c.load(address, ty, size)
            };
            let values: Values = types.into_iter().map(load).collect();
            print(c, format, &values);
            c.int(Type::I32, values.len() as i64)
        })
    })
}

/// Builds `print` for each constant string that `format` may be. An optimizer merges calls that differ only
/// there, so it may be a choice among several.
fn for_each_format(
    c: &mut Call,
    format: Value,
    print: impl Fn(&mut Builder, &[u8]) -> Value,
) -> Option<Value> {
    let mut choices = Vec::new();
    let mut pending = vec![format];
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        let value = mem::without_cast(c, value);
        if !seen.insert(value) {
            continue;
        }
        if let Some(select) = c.def::<arith::Select>(value) {
            pending.extend([select.true_value(c), select.false_value(c)]);
        } else if let Def::Arg(block, position) = c.origin(value)
            && !c.is_entry(block)
        {
            pending.extend(c.incoming(block).map(|edge| c.edge_args(edge)[position]));
        } else {
            let (base, offset) = mem::base_and_offset(c, value);
            choices.push((c.string_at(value)?, c.def::<mem::AddressOf>(base)?.symbol(c), c.ty(base), offset));
        }
    }
    if let [(only, ..)] = &choices[..] {
        return Some(print(c, only));
    }
    let format = c.cast_ptr(format, Space::Generic);
    let mut result = c.int(Type::I32, 0);
    let mut printed = FxHashSet::default();
    for (text, symbol, ty, offset) in
        choices.into_iter().filter(|choice| printed.insert((choice.1, choice.3)))
    {
        let base = mem::AddressOf::build(c, symbol, ty);
        let address = c.offset(base, offset);
        let address = c.cast_ptr(address, Space::Generic);
        let is_chosen = mem::Compare::build(c, IntPredicate::Eq, format, address);
        let one = |value| Values::from_elem(value, 1);
        result = c.if_else(is_chosen, &[Type::I32], |b| one(print(b, &text)), |_| one(result))[0];
    }
    Some(result)
}

/// A piece of HIP's `printf`: `append_args(message, count, 7 words, is_last)` or
/// `append_string_n(message, text, length, is_last)`. The last piece prints, and finds the others through
/// `message`, so it has to be raised before them.
pub(crate) fn hostcall() -> Rule {
    Rule::variadic([Arg::I64, Any, Any, Any], |c, _, _| hostcall_piece(c))
}

fn hostcall_piece(c: &mut Call) -> Option<Value> {
    let args = c.args.clone();
    if c.const_u64(*args.last()?)? == 0 {
        return Some(args[0]);
    }
    let mut words = Vec::new();
    let mut piece = &args[..];
    while let &[message, first, ref rest @ .., _] = piece {
        match Space::of(c, first) {
            Some(_) => words.push(first),
            None => words.extend(rest.get(..c.const_u64(first)? as usize)?.iter().rev()),
        }
        piece = mem::named_call(c, c.defining_op(message)?)?.1;
    }
    let format = c.string_at(words.pop()?)?;
    let types = argument_types(c, &format);
    let value = |(word, ty): (Value, Type)| match c.ty(word) {
        Type::I64 if ty == Type::F64 => c.bitcast(word, ty),
        Type::I64 if ty == Type::I32 => c.zext(word, ty),
        _ => word,
    };
    let values: Values = words.into_iter().rev().zip(types).map(value).collect();
    Some(print(c, &format, &values))
}

/// Prints, and gives the 0 that stands for success.
pub(crate) fn print(c: &mut Builder, format: &[u8], args: &[Value]) -> Value {
    gpu::Printf::build(c, format, args);
    c.int(Type::I32, 0)
}

/// What C passes for each conversion of `format`.
fn argument_types(cx: &Context, format: &[u8]) -> Vec<Type> {
    let ty = |parameter| match parameter {
        Parameter::Int => Type::I32,
        Parameter::Long => Type::I64,
        Parameter::Float => Type::F64,
        Parameter::Text(_) => Space::Generic.ptr(cx),
    };
    parameters(format).into_iter().map(ty).collect()
}
