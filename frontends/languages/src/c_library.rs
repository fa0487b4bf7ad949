//! The functions of C's library that kernels call, and of the C++ runtime.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::debug::{self, Subprogram};
use kopt_dialects::{Build, mem, num};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Loc, Result, Type, Value, Values, pass};

use crate::math_library::{float_function, integer_function};
use crate::raise::{Family, raise_calls};
use crate::rule::{Call, Rule, ignored, rule};
use crate::{complex, printf};

/// Raises C's math, memory and string functions, complex products and quotients, `printf` and `vprintf`,
/// failed assertions, `malloc` and `operator new`. A format has to be a constant.
#[pass("raise-c-library", on = Module)]
pub(crate) struct RaiseCLibrary {}

impl Pass for RaiseCLibrary {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        raise_calls(module, cx, &Family { lookup: &lookup, intrinsics: None })
    }
}

/// The names of the shared math library that C has too. Others, such as `mad`, are free for users.
const MATH: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 \
    fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint \
    lround modf nearbyint nextafter pow remainder remquo rint round roundeven rsqrt scalbn sin sincos sinh sqrt tan \
    tanh tgamma trunc";

fn lookup(name: &str) -> Option<Rule> {
    let copy = |may_overlap| {
        rule("ppl", move |c, x| {
            mem::Copy::build(c, x[1], x[0], x[2], 1, may_overlap);
            x[0]
        })
    };
    let trap = |message| rule("", move |c, _| debug::raise(c, "trap", message));
    Some(match name {
        "printf" => printf::listed(),
        "vprintf" => printf::packed(),
        "puts" => rule("p", |c, x| printf::print(c, b"%s\n", x)),
        "putchar" => rule("w", |c, x| {
            printf::print(c, b"%c", x);
            c.andi(x[0], 0xff)
        }),
        "__assertfail" | "__assert_fail" => rule("ppn*", failed_assertion),
        "abort" => trap("abort was called"),
        "__cxa_pure_virtual" | "__cxa_deleted_virtual" => trap("a pure virtual function was called"),
        "memcpy" => copy(false),
        "memmove" => copy(true),
        "memset" => rule("pnl", |c, x| {
            let byte = c.zext(x[1], Type::I8);
            mem::Fill::build(c, x[0], byte, x[2], 1);
            x[0]
        }),
        "memcmp" | "bcmp" => rule("ppl", |c, x| compare(c, [x[0], x[1]], Some(x[2]), false)),
        "strncmp" => rule("ppl", |c, x| compare(c, [x[0], x[1]], Some(x[2]), true)),
        "strcmp" => rule("pp", |c, x| compare(c, [x[0], x[1]], None, true)),
        "strlen" => rule("p", |c, x| length(c, x[0])),
        "abs" | "labs" | "llabs" => integer_function("abs", true)?,
        "__mulsc3" | "__muldc3" => complex::multiplication(),
        "__divsc3" | "__divdc3" => complex::division(),
        "malloc" | "_Znwm" | "_Znam" => rule("l", |c, x| malloc(c, x[0])),
        "calloc" => rule("ll", |c, x| {
            let size = num::Saturating::build(c, num::Checked::MulU, x[0], x[1]);
            let object = malloc(c, size);
            let zero = c.int(Type::I8, 0);
            mem::Fill::build(c, object, zero, size, 16);
            object
        }),
        "free" | "_ZdlPv" | "_ZdaPv" | "_ZdlPvm" | "_ZdaPvm" => ignored(),
        _ => {
            let is_math = |name: &&str| MATH.split_whitespace().any(|known| known == *name);
            float_function(Some(name).filter(is_math).or_else(|| name.strip_suffix('f').filter(is_math))?)?
        }
    })
}

/// An object of a language without a collector, whose optimizer may move pointers as integers.
pub(crate) fn malloc(b: &mut Builder, size: Value) -> Value {
    let new = mem::New::create(b, size);
    new.set_untyped(b, true);
    new.result(b)
}

/// `(expression, file, line, ...)`
fn failed_assertion(c: &mut Call, args: &[Value]) {
    let text = |ptr| c.string_at(ptr).map(|text| String::from_utf8_lossy(&text).into_owned());
    let message = text(args[0]).unwrap_or_default();
    let file = text(args[1]);
    let line = c.const_u64(args[2]);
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

fn length(b: &mut Builder, text: Value) -> Value {
    let before = b.int(Type::I64, -1);
    b.do_while(&[before], |b, state| {
        let index = b.addi(state[0], 1);
        let byte = byte_at(b, text, index);
        (b.cmpi(IntPredicate::Ne, byte, 0), Values::from_elem(index, 1))
    })[0]
}

/// The difference of the first bytes that differ, within `limit` bytes and, in strings, up to a zero.
fn compare(b: &mut Builder, sides: [Value; 2], limit: Option<Value>, are_strings: bool) -> Value {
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
