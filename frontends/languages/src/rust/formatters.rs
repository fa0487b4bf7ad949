//! What the functions of `core::fmt` write, and how `fmt::Arguments` and `fmt::Formatter` lie in memory in Rust 1.95.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Type, Value};

use super::message::{Evaluator, Task};

/// The literal address of the vtable of what a formatter writes to.
pub(super) const SINK_TABLE: u64 = 4096;
/// Where a vtable has its first method.
const METHODS: i64 = 24;

/// The fields of a `Formatter`, after its sink and the sink's vtable.
const FLAGS: i64 = 16;
const WIDTH: i64 = 20;
const PRECISION: i64 = 22;

/// Its flags. The fill lies below them.
const PLUS: u64 = 1 << 21;
const ALTERNATE: u64 = 1 << 23;
const ZEROS: u64 = 1 << 24;
const DEBUG_LOWER_HEX: u64 = 1 << 25;
const DEBUG_UPPER_HEX: u64 = 1 << 26;
const HAS_WIDTH: u64 = 1 << 27;
const HAS_PRECISION: u64 = 1 << 28;
const ALIGN_SHIFT: u64 = 29;
const USUAL_FLAGS: u64 = 3 << ALIGN_SHIFT | b' ' as u64;

/// The bytes of an `Argument`: the address of a value and its function, or null and a count.
const ARGUMENT: i64 = 16;

pub(super) fn text<'a>(text: &str) -> Task<'a> {
    Task::Text(text.to_owned())
}

pub(super) fn string<'a>(ptr: Value, length: Value) -> Task<'a> {
    Task::Str("str", String::new(), [ptr, length])
}

fn formatter(e: &mut Evaluator, flags: u64, width: u64, precision: u64) -> Value {
    let slot = mem::Alloca::build(&mut e.b, 24, 8);
    let formatter = e.b.cast_ptr(slot, Space::Generic);
    let generic = Space::Generic.ptr(&e.b);
    let sink = mem::Constant::build(&mut e.b, SINK_TABLE, generic);
    e.store(sink, formatter, 0);
    e.store(sink, formatter, 8);
    for (offset, ty, number) in
        [(FLAGS, Type::I32, flags), (WIDTH, Type::I16, width), (PRECISION, Type::I16, precision)]
    {
        let number = e.b.int(ty, number.cast_signed());
        e.store(number, formatter, offset);
    }
    formatter
}

/// A formatter without options.
pub(super) fn usual_formatter(e: &mut Evaluator) -> Value {
    formatter(e, USUAL_FLAGS, 0, 0)
}

fn number_at(e: &mut Evaluator, ptr: Value, offset: i64, ty: Type) -> Option<u64> {
    let number = e.load(ptr, offset, ty)?;
    e.b.const_u64(number)
}

/// The flags of `formatter`, and its options as a placeholder has them.
fn options(e: &mut Evaluator, formatter: Value) -> Option<(u64, String)> {
    let flags = number_at(e, formatter, FLAGS, Type::I32)?;
    let mut options = String::new();
    if let Some(&align) = ['<', '>', '^'].get((flags >> ALIGN_SHIFT & 3) as usize) {
        let fill = char::from_u32((flags % PLUS) as u32).filter(|fill| !"{}".contains(*fill));
        options.extend([fill.unwrap_or(' '), align]);
    }
    options.extend(
        [(PLUS, '+'), (ALTERNATE, '#'), (ZEROS, '0')].iter().filter(|it| flags & it.0 != 0).map(|it| it.1),
    );
    if flags & HAS_WIDTH != 0 {
        options += &number_at(e, formatter, WIDTH, Type::I16)?.to_string();
    }
    if flags & HAS_PRECISION != 0 {
        options += &format!(".{}", number_at(e, formatter, PRECISION, Type::I16)?);
    }
    Some((flags, if options.is_empty() { options } else { format!(":{options}") }))
}

/// The pieces of a `fmt::Arguments`. It is a string and its length, doubled and plus one; or else a template, and the
/// `Argument`s for its placeholders.
pub(super) fn pieces<'a>(e: &mut Evaluator<'a, '_>, [template, args]: [Value; 2]) -> Option<Vec<Task<'a>>> {
    let as_number = e.b.def::<mem::FromInt>(args).map_or(args, |made| made.address(&e.b));
    if let Some(tagged) = e.b.const_u64(as_number).filter(|tagged| tagged % 2 == 1) {
        return Some(vec![string(template, e.b.int(Type::I64, (tagged / 2).cast_signed()))]);
    }
    let bytes = e.bytes_at(template)?;
    let mut rest = &bytes[..];
    let mut take = |count: usize| rest.split_off(..count);
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte));
    let mut tasks = Vec::new();
    let mut next = 0;
    loop {
        let first = take(1)?[0];
        if first == 0 {
            return Some(tasks);
        } else if first < 0xc0 {
            let length = if first == 0x80 { number(take(2)?) } else { first.into() };
            tasks.push(text(&String::from_utf8_lossy(take(length as usize)?)));
            continue;
        }
        let mut field =
            |bit: u8, size, usual| if first >> bit & 1 == 1 { take(size).map(number) } else { Some(usual) };
        let mut flags = field(0, 4, USUAL_FLAGS)?;
        let counts = [(field(1, 2, 0)?, 4, HAS_WIDTH), (field(2, 2, 0)?, 5, HAS_PRECISION)];
        let position = field(3, 2, next)?;
        next = position + 1;
        // A width or a precision that is known only at run time is left out.
        let [width, precision] = counts.map(|(count, is_indirect, flag)| match first >> is_indirect & 1 {
            0 => count,
            _ => number_at(e, args, ARGUMENT * count.cast_signed() + 8, Type::I16).unwrap_or_else(|| {
                flags &= !flag;
                0
            }),
        });
        let start = ARGUMENT * position.cast_signed();
        let value = e.load_pointer(args, start)?;
        let function = e.load_pointer(args, start + 8)?;
        tasks.push(Task::Format { function, value, formatter: formatter(e, flags, width, precision) });
    }
}

/// Formats `value` with the first method of its `vtable`.
pub(super) fn dynamic<'a>(
    e: &mut Evaluator<'a, '_>,
    value: Value,
    vtable: Value,
    formatter: Value,
) -> Option<Task<'a>> {
    Some(Task::Format { function: e.load_pointer(vtable, METHODS)?, value, formatter })
}

/// A call of a method of `fmt::Write` on a formatter's sink.
pub(super) fn method_of_sink<'a>(
    e: &mut Evaluator<'a, '_>,
    callee: Value,
    args: &[Value],
) -> Option<Vec<Task<'a>>> {
    let method = (e.b.const_i64(callee)? - SINK_TABLE.cast_signed() - METHODS) / 8;
    let name = ["write_str", "write_char", "write_fmt"].get(usize::try_from(method).ok()?)?;
    method_of_formatter(e, name, args)
}

/// What a call of the function `path` writes, if it is one whose body is missing or would be too much.
pub(super) fn known<'a>(e: &mut Evaluator<'a, '_>, path: &str, args: &[Value]) -> Option<Vec<Task<'a>>> {
    if let ("core::fmt::write", &[_, _, template, args]) = (path, args) {
        return Some(vec![Task::Arguments([template, args])]);
    }
    let (owner, method) = path.rsplit_once("::")?;
    if owner.trim_start_matches('<').starts_with("core::fmt::Formatter") {
        return method_of_formatter(e, method, args);
    }
    // The two ways of mangling have `<T as Trait>` and `module::<impl Trait for T>`.
    let owner = path.strip_suffix(">::fmt")?;
    let (ty, style) = match owner.split_once("<impl ") {
        Some((_, implementation)) => implementation.split_once(" for ").map(|(style, ty)| (ty, style))?,
        None => owner.strip_prefix('<')?.rsplit_once(" as ")?,
    };
    let (&formatter, value) = args.split_last()?;
    primitive(e, ty, style.strip_prefix("core::fmt::")?, value, formatter).map(|task| vec![task])
}

fn method_of_formatter<'a>(e: &mut Evaluator<'a, '_>, method: &str, args: &[Value]) -> Option<Vec<Task<'a>>> {
    let derived = |start: &str| method.strip_prefix(start)?.strip_suffix("_finish")?.parse::<usize>().ok();
    Some(match (method, args) {
        ("write_str", &[_, ptr, length]) => vec![string(ptr, length)],
        ("pad", &[formatter, ptr, length]) => vec![Task::Str("str", options(e, formatter)?.1, [ptr, length])],
        ("write_char", &[_, letter]) if e.b.ty(letter) == Type::I32 => {
            vec![Task::Words("char".to_owned(), vec![e.b.zext(letter, Type::I64)])]
        }
        ("write_fmt", &[_, template, args]) => vec![Task::Arguments([template, args])],
        (_, &[formatter, name, length, ref fields @ ..]) => {
            let (each, open, close) = match (derived("debug_struct_field"), derived("debug_tuple_field")) {
                (Some(count), _) if fields.len() == 4 * count => (4, " { ", " }"),
                (_, Some(count)) if fields.len() == 2 * count => (2, "(", ")"),
                _ => return None,
            };
            let mut tasks = vec![string(name, length)];
            for (position, field) in fields.chunks(each).enumerate() {
                tasks.push(text(if position == 0 { open } else { ", " }));
                if let &[name, length, _, _] = field {
                    tasks.extend([string(name, length), text(": ")]);
                }
                tasks.push(dynamic(e, field[each - 2], field[each - 1], formatter)?);
            }
            tasks.push(text(close));
            tasks
        }
        _ => return None,
    })
}

/// Formats a value of the built-in type `ty` as the trait `style` does. `value` is a reference to it, or else what an
/// optimizer passes for that.
pub(super) fn primitive<'a>(
    e: &mut Evaluator<'a, '_>,
    ty: &str,
    style: &str,
    value: &[Value],
    formatter: Value,
) -> Option<Task<'a>> {
    if let Some(inner) = ty.strip_prefix("&mut ").or(ty.strip_prefix('&')) {
        let &[reference] = value else { return None };
        let mut inside = vec![e.load_pointer(reference, 0)?];
        if inner == "str" {
            inside.push(e.load(reference, 8, Type::I64)?);
        }
        return primitive(e, inner, style, &inside, formatter);
    }
    let (flags, options) = options(e, formatter)?;
    let is_debug = style == "Debug";
    let stored = match (ty, value) {
        ("()", _) => return Some(text("()")),
        ("str", &[ptr, length]) => {
            return Some(Task::Str(if is_debug { "str?" } else { "str" }, options, [ptr, length]));
        }
        ("core::fmt::Arguments", &[this]) => {
            return Some(Task::Arguments([e.load_pointer(this, 0)?, e.load_pointer(this, 8)?]));
        }
        ("bool", _) => Type::I8,
        ("char", _) => Type::I32,
        ("f32", _) => Type::F32,
        ("f64", _) => Type::F64,
        ("usize" | "isize", _) => Type::I64,
        _ => Type::int(
            ty.strip_prefix(['u', 'i'])?.parse().ok().filter(|width| [8, 16, 32, 64, 128].contains(width))?,
        ),
    };
    let &[value] = value else { return None };
    let value = if e.b.ty(value) == stored { value } else { e.load(value, 0, stored)? };
    let width = stored.scalar_width()?;
    let bits = e.b.bitcast(value, Type::int(width));
    let kind = match (ty, style) {
        ("bool", _) | ("char" | "f32" | "f64", "Display") => ty.to_owned(),
        ("char" | "f32" | "f64", "Debug") => format!("{ty}?"),
        ("f32" | "f64", "LowerExp") => format!("{ty}e"),
        ("u128" | "i128", "Display" | "Debug") => {
            let high = e.b.shrui(bits, 64);
            let halves = [bits, high].map(|half| e.b.zext(half, Type::I64));
            return Some(Task::Words(format!("{ty}{options}"), halves.into()));
        }
        _ if width > 64 => return None,
        (_, "LowerHex") => "x".to_owned(),
        (_, "UpperHex") => "X".to_owned(),
        (_, "Debug") if flags & DEBUG_LOWER_HEX != 0 => "x".to_owned(),
        (_, "Debug") if flags & DEBUG_UPPER_HEX != 0 => "X".to_owned(),
        (_, "Octal") => "o".to_owned(),
        (_, "Binary") => "b".to_owned(),
        (_, "Display" | "Debug") => ty[..1].to_owned(),
        _ => return None,
    };
    let word = if kind == "i" { e.b.sext(bits, Type::I64) } else { e.b.zext(bits, Type::I64) };
    Some(Task::Words(format!("{kind}{options}"), vec![word]))
}
