//! The functions of C's library that kernels call, and of the C++ runtime.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::debug::{self, Subprogram};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, num};
use kopt_ir::{Body, Builder, Loc, Type, Value, Values};
use kopt_passes::program::{demangle, finish_once, start_once};

use crate::Arg::{Int, Ptr};
use crate::numbers::complex;
use crate::numbers::float_library::c_float_function;
use crate::numbers::integer_library::integer_function;
use crate::{Arg, Call, Language, Rule, printf};

pub(crate) static LANGUAGE: Language = Language::new(lookup);

/// The names of the shared math library that C has too. Others, such as `mad`, are free for users.
const MATH: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 \
    fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint \
    lround modf nearbyint nextafter pow remainder remquo rint round roundeven rsqrt scalbn sin sincos sinh sqrt tan \
    tanh tgamma trunc";

pub(crate) fn lookup(name: &str) -> Option<Rule> {
    let copy = |may_overlap| {
        Rule::new([Ptr, Ptr, Arg::I64], move |c, [to, from, size]| {
            mem::Copy::build(c, from, to, size, 1, may_overlap);
            to
        })
    };
    let compare_within = |are_strings| {
        Rule::new([Ptr, Ptr, Arg::I64], move |c, [x, y, limit]| compare(c, [x, y], Some(limit), are_strings))
    };
    let trap = |message| Rule::new([], move |c, []| debug::raise(c, "trap", message));
    Some(match name {
        "printf" => printf::listed(),
        "vprintf" => printf::packed(),
        "puts" => Rule::new([Ptr], |c, text| printf::print(c, b"%s\n", &text)),
        "putchar" => Rule::new([Arg::I32], |c, [letter]| {
            printf::print(c, b"%c", &[letter]);
            c.andi(letter, 0xff)
        }),
        "__assertfail" | "__assert_fail" => {
            Rule::variadic([Ptr, Ptr, Int], |c, args, _| failed_assertion(c, args))
        }
        "abort" => trap("abort was called"),
        "__cxa_pure_virtual" | "__cxa_deleted_virtual" => trap("a pure virtual function was called"),
        "memcpy" => copy(false),
        "memmove" => copy(true),
        "memset" => Rule::new([Ptr, Int, Arg::I64], |c, [ptr, byte, size]| {
            let byte = c.zext(byte, Type::I8);
            mem::Fill::build(c, ptr, byte, size, 1);
            ptr
        }),
        "memcmp" | "bcmp" => compare_within(false),
        "strncmp" => compare_within(true),
        "strcmp" => Rule::new([Ptr; 2], |c, sides| compare(c, sides, None, true)),
        "memchr" => Rule::new([Ptr, Int, Arg::I64], |c, [ptr, byte, size]| find(c, ptr, byte, size)),
        "strlen" => Rule::new([Ptr], |c, [text]| length(c, text)),
        "abs" | "labs" | "llabs" => integer_function("abs", true)?,
        "__mulsc3" | "__muldc3" => complex::multiplication(),
        "__divsc3" | "__divdc3" => complex::division(),
        "malloc" => Rule::new([Arg::I64], |c, [size]| mem::New::manual(c, size)),
        "aligned_alloc" => Rule::new([Arg::I64; 2], |c, [align, size]| mem::New::aligned(c, size, align)),
        "posix_memalign" => Rule::new([Ptr, Arg::I64, Arg::I64], |c, [place, align, size]| {
            let object = mem::New::aligned(c, size, align);
            c.store(object, place, 8);
            c.int(Type::I32, 0)
        }),
        "realloc" => Rule::new([Ptr, Arg::I64], |c, [old, size]| reallocate(c, old, size)),
        "calloc" => Rule::new([Arg::I64; 2], |c, [count, each]| {
            let size = num::Saturating::build(c, num::Checked::MulU, count, each);
            let object = mem::New::manual(c, size);
            let zero = c.int(Type::I8, 0);
            mem::Fill::build(c, object, zero, size, 16);
            object
        }),
        "free" => Rule::new([Ptr], |c, [object]| free(c, object)),
        "__cxa_guard_acquire" => Rule::new([Ptr], |c, [guard]| start_once(c, guard)),
        "__cxa_guard_release" => Rule::new([Ptr], |c, [guard]| finish_once(c, guard)),
        // A module's variables are never destroyed.
        "__cxa_atexit" | "__cxa_thread_atexit" | "atexit" => Rule::ignored(),
        "lgamma_r" | "lgammaf_r" => c_float_function("lgamma_r")?,
        _ if let Some(rule) = new_or_delete(name) => rule,
        _ if name.starts_with("_ZSt") => standard_exception(name)?,
        _ => {
            let is_math = |name: &&str| MATH.split_whitespace().any(|known| known == *name);
            c_float_function(Some(name).filter(is_math).or_else(|| name.strip_suffix('f').filter(is_math))?)?
        }
    })
}

/// The rule for a function such as `std::__throw_out_of_range(const char *)`, through which libstdc++ throws.
fn standard_exception(symbol: &str) -> Option<Rule> {
    let path = demangle(symbol);
    let exception = path.strip_prefix("std::__throw_")?.split('(').next()?.trim_end_matches("_fmt");
    let kind = match exception {
        "out_of_range" => "bounds".to_owned(),
        "bad_alloc" | "bad_array_new_length" => "allocation".to_owned(),
        _ => exception.trim_end_matches("_error").replace('_', "-"),
    };
    let name = format!("std::{exception}");
    Some(Rule::variadic([], move |c, [], args| {
        // The arguments of a format are not kept, and it says little without them.
        let text = args.first().and_then(|&text| c.string_at(text)).filter(|text| !text.contains(&b'%'));
        let message = text.map_or(name.clone(), |text| format!("{name}: {}", String::from_utf8_lossy(&text)));
        debug::raise(c, &kind, &message);
    }))
}

pub(crate) fn free(b: &mut Builder, object: Value) {
    let object = b.cast_ptr(object, Space::Generic);
    mem::Free::build(b, object);
}

fn reallocate(b: &mut Builder, old: Value, size: Value) -> Value {
    let old = b.cast_ptr(old, Space::Generic);
    let object = mem::New::manual(b, size);
    let null = b.zero(b.ty(old));
    let has_old = mem::Compare::build(b, IntPredicate::Ne, old, null);
    b.if_then(has_old, |b| {
        let had = mem::UsableSize::build(b, old);
        let kept = b.minui(had, size);
        mem::Copy::build(b, old, object, kept, 16, false);
        mem::Free::build(b, old);
    });
    object
}

/// The rule for a form of C++'s `operator new` or `operator delete`, by the rest of its name.
fn new_or_delete(name: &str) -> Option<Rule> {
    let form = name.get(4..)?.trim_end_matches("RKSt9nothrow_t");
    Some(match (name.get(..4)?, form) {
        ("_Znw" | "_Zna", "m") => Rule::variadic([Arg::I64], |c, [size], _| mem::New::manual(c, size)),
        ("_Znw" | "_Zna", "mSt11align_val_t") => {
            Rule::variadic([Arg::I64; 2], |c, [size, align], _| mem::New::aligned(c, size, align))
        }
        ("_Zdl" | "_Zda", "Pv" | "Pvm" | "PvSt11align_val_t" | "PvmSt11align_val_t") => {
            Rule::variadic([Ptr], |c, [object], _| free(c, object))
        }
        _ => return None,
    })
}

fn failed_assertion(c: &mut Call, [expression, file, line]: [Value; 3]) {
    let text = |ptr| c.string_at(ptr).map(|text| String::from_utf8_lossy(&text).into_owned());
    let message = text(expression).unwrap_or_default();
    let file = text(file);
    let line = c.const_u64(line);
    if let (Some(file), Some(line)) = (file, line) {
        c.loc = unless_located(c, c.loc, Loc::file(c, &file, line as u32, 0));
    }
    debug::raise(c, "assertion", &message);
}

/// `own` if debug info gave it, or else `told`, a place that the code itself names.
pub(crate) fn unless_located(ir: &Body, own: Loc, told: Loc) -> Loc {
    let chain = own.inlined_chain(ir);
    match own.frames(ir).first() {
        _ if chain.iter().all(|&frame| Subprogram::of(ir, frame).is_none()) => told,
        // Line 0 is what is left of a call that an optimizer made of several.
        Some(frame) if frame.line == 0 => told.inlined_at(ir, own),
        _ => own,
    }
}

fn byte_at(b: &mut Builder, ptr: Value, index: Value) -> Value {
    let address = b.offset(ptr, index);
    let byte = b.load(address, Type::I8, 1);
    b.zext(byte, Type::I32)
}

pub(crate) fn length(b: &mut Builder, text: Value) -> Value {
    let before = b.int(Type::I64, -1);
    b.do_while(&[before], |b, state| {
        let index = b.addi(state[0], 1);
        let byte = byte_at(b, text, index);
        (b.cmpi(IntPredicate::Ne, byte, 0), Values::from_elem(index, 1))
    })[0]
}

/// The address of the first of `size` bytes that is `wanted`, or null.
fn find(b: &mut Builder, ptr: Value, wanted: Value, size: Value) -> Value {
    let ty = b.ty(ptr);
    let null = b.zero(ty);
    let start = b.int(Type::I64, 0);
    let wanted = b.zext(wanted, Type::I8);
    let scan = |b: &mut Builder| {
        let last = b.do_while(&[start, null], |b, state| {
            let address = b.offset(ptr, state[0]);
            let byte = b.load(address, Type::I8, 1);
            let differs = b.cmpi(IntPredicate::Ne, byte, wanted);
            let next = b.addi(state[0], 1);
            let has_more = b.cmpi(IntPredicate::Ult, next, size);
            let found = b.select(differs, null, address);
            (b.andi(differs, has_more), Values::from_slice(&[next, found]))
        });
        Values::from_elem(last[1], 1)
    };
    let has_bytes = b.cmpi(IntPredicate::Ne, size, 0);
    b.if_else(has_bytes, &[ty], scan, |_| Values::from_elem(null, 1))[0]
}

/// The difference of the first bytes that differ, within `limit` bytes and, in strings, up to a zero.
pub(crate) fn compare(b: &mut Builder, sides: [Value; 2], limit: Option<Value>, are_strings: bool) -> Value {
    let start = b.int(Type::I64, 0);
    let equal = b.int(Type::I32, 0);
    let limit = limit.unwrap_or_else(|| b.int(Type::I64, -1));
    let scan = |b: &mut Builder| {
        let last = b.do_while(&[start, equal], |b, state| {
            let [left, right] = sides.map(|side| byte_at(b, side, state[0]));
            let next = b.addi(state[0], 1);
            let difference = b.subi(left, right);
            let is_same = b.cmpi(IntPredicate::Eq, difference, 0);
            let has_more = b.cmpi(IntPredicate::Ult, next, limit);
            let mut again = b.andi(is_same, has_more);
            if are_strings {
                let is_inside = b.cmpi(IntPredicate::Ne, left, 0);
                again = b.andi(again, is_inside);
            }
            (again, Values::from_slice(&[next, difference]))
        });
        Values::from_elem(last[1], 1)
    };
    let has_bytes = b.cmpi(IntPredicate::Ne, limit, 0);
    b.if_else(has_bytes, &[Type::I32], scan, |_| Values::from_elem(equal, 1))[0]
}
