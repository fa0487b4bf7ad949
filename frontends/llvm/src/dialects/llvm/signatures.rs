//! The signatures of LLVM's own intrinsics, which its verifier checks for the other source.

use kopt_ir::{Context, Type};

use super::{LlvmType, address_space, lane, literal_struct};

/// Names, the arguments as LLVM has them, and the result.
///
/// | letter | stands for |
/// |---|---|
/// | `f`, `i`, `x` | floats, integers, or anything: one type wherever the letter stands |
/// | `I`, `b` | integers or `i1`s, with as many lanes as that type |
/// | `e` | a lane of that type |
/// | `w`, `h` | a vector of twice or half as many of those lanes |
/// | `n`, `c`, `p`, `P`, `*` | a scalar integer; one that is constant; a pointer; a vector of pointers; anything |
/// | `(..)` | a struct |
const SIGNATURES: &[(&str, &str, &str)] = &[
    (
        "fabs sqrt floor ceil trunc round rint nearbyint roundeven sin cos tan asin acos atan sinh cosh tanh exp exp2 \
         exp10 log log2 log10 canonicalize arithmetic.fence",
        "f",
        "f",
    ),
    ("atan2 pow copysign minnum maxnum minimum maximum minimumnum maximumnum", "ff", "f"),
    ("fma fmuladd", "fff", "f"),
    ("lround llround lrint llrint fptosi.sat fptoui.sat", "f", "I"),
    ("sincos modf", "f", "(ff)"),
    ("frexp", "f", "(fI)"),
    ("ldexp", "fI", "f"),
    ("powi", "fn", "f"),
    ("is.fpclass", "fc", "b"),
    ("ctpop bswap bitreverse", "i", "i"),
    ("abs ctlz cttz", "ic", "i"),
    ("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat expect", "ii", "i"),
    ("fshl fshr", "iii", "i"),
    ("scmp ucmp", "ii", "I"),
    (
        "sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow smul.with.overflow umul.with.overflow",
        "ii",
        "(ib)",
    ),
    (
        "vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor vector.reduce.smax \
         vector.reduce.smin vector.reduce.umax vector.reduce.umin",
        "i",
        "e",
    ),
    ("vector.reduce.fmax vector.reduce.fmin vector.reduce.fmaximum vector.reduce.fminimum", "f", "e"),
    ("vector.reduce.fadd vector.reduce.fmul", "ef", "e"),
    ("ssa.copy vector.reverse", "x", "x"),
    ("launder.invariant.group strip.invariant.group threadlocal.address", "p", "p"),
    ("ptrmask", "pn", "p"),
    ("is.constant", "*", "n"),
    ("objectsize", "pccc", "n"),
    ("memcpy memcpy.inline memmove", "ppnc", ""),
    ("memset memset.inline", "pnnc", ""),
    ("vector.interleave2", "xx", "w"),
    ("vector.deinterleave2", "x", "(hh)"),
    ("masked.load masked.expandload", "pbx", "x"),
    ("masked.gather", "Pbx", "x"),
    ("masked.store masked.compressstore", "xpb", ""),
    ("masked.scatter", "xPb", ""),
    ("assume", "b", ""),
    ("trap debugtrap donothing sideeffect", "", ""),
    ("ubsantrap", "c", ""),
    ("lifetime.start lifetime.end stackrestore va_start va_end", "p", ""),
    ("va_copy", "pp", ""),
    ("stacksave", "", "p"),
    ("invariant.start", "cp", "p"),
    ("invariant.end", "pcp", ""),
    ("prefetch", "pccc", ""),
];

/// Whether the intrinsic `name` takes `args` and gives `result`, unless it is not listed. An argument is a type, and
/// whether it is constant.
pub(crate) fn fits_signature(
    cx: &Context,
    name: &str,
    args: &[(Type, bool)],
    result: Option<Type>,
) -> Option<bool> {
    let &(_, inputs, output) = SIGNATURES.iter().find(|(names, ..)| names.split(' ').any(|it| it == name))?;
    let overloaded = inputs.find(['f', 'i', 'x']).and_then(|position| args.get(position)).map(|&(ty, _)| ty);
    let lanes = overloaded.and_then(|ty| ty.lanes(cx));
    let doubles = |narrow: Type, wide: Type| {
        lane(cx, narrow) == lane(cx, wide)
            && narrow.lanes(cx).is_some_and(|count| wide.lanes(cx) == Some(2 * count))
    };
    let fits = |letter: char, (ty, is_constant): (Type, bool)| match letter {
        'f' => Some(ty) == overloaded && lane(cx, ty).is_float(),
        'i' => Some(ty) == overloaded && lane(cx, ty).is_int(),
        'x' => Some(ty) == overloaded,
        'I' => ty.lanes(cx) == lanes && lane(cx, ty).is_int(),
        'b' => ty.lanes(cx) == lanes && lane(cx, ty) == Type::I1,
        'e' => lanes.is_some() && Some(ty) == overloaded.map(|ty| lane(cx, ty)),
        'w' => overloaded.is_some_and(|narrow| doubles(narrow, ty)),
        'h' => overloaded.is_some_and(|wide| doubles(ty, wide)),
        'n' => ty.is_int(),
        'c' => ty.is_int() && is_constant,
        'p' => ty.lanes(cx).is_none() && address_space(cx, ty).is_some(),
        'P' => ty.lanes(cx) == lanes && address_space(cx, ty).is_some(),
        _ => true,
    };
    let all_fit = |letters: &str, types: &[(Type, bool)]| {
        letters.len() == types.len() && letters.chars().zip(types).all(|(letter, &ty)| fits(letter, ty))
    };
    let results: Vec<_> = match result.and_then(|ty| LlvmType::of(cx, ty)) {
        Some(LlvmType::Struct(fields, _)) if output.starts_with('(') => {
            fields.iter().map(|field| field.ty()).collect()
        }
        _ => result.into_iter().collect(),
    };
    let is_whole = !output.starts_with('(') || result == Some(literal_struct(cx, &results));
    let results: Vec<_> = results.into_iter().map(|ty| (ty, false)).collect();
    Some(is_whole && all_fit(inputs, args) && all_fit(output.trim_matches(['(', ')']), &results))
}
