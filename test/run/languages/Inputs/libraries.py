"""The functions of OpenCL C, AMD and C that raising composes of several ops, against their definitions."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal, getcontext
from fractions import Fraction
from functools import partial
from typing import Any

import formats
from formats import F16, F32, F64, INF, NAN, S8, S16, S32, S64, U8, U16, U32, U64, Float, Format, Int
from table import Case, call, main

Model = Callable[..., Any]
MANGLED: dict[Format, str] = {
    F16: "Dh",
    F32: "f",
    F64: "d",
    S8: "c",
    S16: "s",
    S32: "i",
    S64: "l",
    U8: "h",
    U16: "t",
    U32: "j",
    U64: "m",
}
NAMES: dict[Format, str] = {
    F16: "half",
    F32: "float",
    F64: "double",
    S8: "char",
    U16: "ushort",
    S32: "int",
    U32: "uint",
    S64: "long",
    U64: "ulong",
}
ROUNDINGS = {"rte": "rn", "rtz": "rz", "rtp": "rp", "rtn": "rm"}
getcontext().prec = 40


def opencl(name: str, params: Sequence[Format], results: Sequence[Format], model: Model, **more: Any) -> Case:
    types = [MANGLED[it] for it in params] + [f"P{MANGLED[it]}" for it in results[1:]]
    return call(f"_Z{len(name)}{name}{''.join(types)}", params, results, model, **more)


def geometric(name: str, form: Float, lanes: int, is_vector: bool, model: Model, **more: Any) -> Case:
    """A function of one vector."""
    vector = f"<{lanes} x {form.llvm}>"
    symbol = f"_Z{len(name)}{name}Dv{lanes}_{MANGLED[form]}"
    result = vector if is_vector else form.llvm
    body = [
        f"%v{i + 1} = insertelement {vector} {f'%v{i}' if i else 'poison'}, {form.llvm} %a{i}, i32 {i}"
        for i in range(lanes)
    ]
    body.append(f"{'%all' if is_vector else '%r0'} = call {result} @{symbol}({vector} %v{lanes})")
    body += [f"%r{i} = extractelement {vector} %all, i32 {i}" for i in range(lanes if is_vector else 0)]
    results = [form] * (lanes if is_vector else 1)
    return Case(
        symbol, [form] * lanes, results, "\n".join(body), model, f"declare {result} @{symbol}({vector})", **more
    )


def power(x: float, exponent: Decimal) -> float:
    """For a positive, finite `x`."""
    return float((Decimal(x).ln() * exponent).max(Decimal(-999)).min(Decimal(999)).exp())


def powr(x: float, y: float) -> float:
    if math.isnan(x) or math.isnan(y) or x < 0 or (x in (0, INF) and y == 0) or (x == 1 and math.isinf(y)):
        return NAN
    return (INF if (y < 0) == (x == 0) else 0.0) if x in (0, INF) else power(x, Decimal(y))


def rootn(x: float, degree: int) -> float:
    if degree == 0 or math.isnan(x) or (x < 0 and degree % 2 == 0):
        return NAN
    size = (INF if (degree < 0) == (x == 0) else 0.0) if abs(x) in (0, INF) else power(abs(x), 1 / Decimal(degree))
    return math.copysign(size, x) if degree % 2 else size


def fraction_above_floor(form: Float, x: float) -> float:
    return min(form.round(Fraction(x) - math.floor(x)), form.decode(form.encode(1) - 1)) if math.isfinite(x) else NAN


def fract(form: Float, x: float) -> tuple[float, float]:
    return math.copysign(0, x) if abs(x) in (0, INF) else fraction_above_floor(form, x), formats.whole_float(x, "rm")


def remquo(x: float, y: float) -> tuple[float, int]:
    if not math.isfinite(x) or math.isnan(y) or y == 0:
        return NAN, 0
    quotient = round(Fraction(x) / Fraction(y)) if math.isfinite(y) else 0
    return math.remainder(x, y), abs(quotient) % 128 * (-1 if quotient < 0 else 1)


def gamma_sign(x: float) -> tuple[None, int | None]:
    if not math.isfinite(x):
        return None, None
    return None, 1 if x > 0 else 0 if x == math.floor(x) else -1 if math.floor(x) % 2 else 1


def ilogb(of_nan: int, x: float) -> int:
    return of_nan if math.isnan(x) else S32.least if x == 0 else S32.greatest if math.isinf(x) else math.frexp(x)[1] - 1


def length(*parts: float) -> Fraction | float:
    return (
        formats.exact_root(sum(Fraction(x) ** 2 for x in parts) or Fraction(0))
        if all(map(math.isfinite, parts))
        else math.hypot(*parts)
    )


def normalize(*parts: float) -> tuple[Fraction | float, ...]:
    if any(map(math.isnan, parts)):
        return (NAN,) * len(parts)
    if any(map(math.isinf, parts)):
        return normalize(*(math.copysign(math.isinf(x), x) for x in parts))
    return tuple(Fraction(x) / length(*parts) if x else x for x in parts)


def by_magnitude(choose: Model, x: float, y: float) -> float | None:
    numbers = [it for it in (x, y) if not math.isnan(it)]
    return None if x == y == 0 else choose(numbers, key=lambda it: (abs(it), it)) if numbers else NAN


def within(low: float, high: float, function: Model) -> Model:
    return lambda x: function(x) if low <= x <= high else NAN


def opencl_floats() -> Iterator[Case]:
    rng = random.Random(1)
    for form in (F16, F32, F64):
        one, two = [form], [form] * 2
        # The bounds of the full profile, and of cl_khr_fp16.
        half = form == F16
        indeterminate = [(0.0, 0.0), (-0.0, -1.0), (INF, 0.0), (1.0, INF), (1.0, NAN), (NAN, 0.0), (-2.0, 2.0)]
        yield opencl("powr", two, one, powr, ulps=4 if half else 16, more_rows=indeterminate)
        roots = [(form.random(rng), rng.choice([3, -3, 5, 6, 7])) for _ in range(100)]
        yield opencl("rootn", [form, S32], one, rootn, ulps=4 if half else 16, more_rows=roots)
        yield opencl("asinpi", one, one, within(-1, 1, lambda x: math.asin(x) / math.pi), ulps=2 if half else 5)
        yield opencl("acospi", one, one, within(-1, 1, lambda x: math.acos(x) / math.pi), ulps=2 if half else 5)
        yield opencl("atanpi", one, one, lambda x: math.atan(x) / math.pi, ulps=2 if half else 5)
        corners = [(y, x) for y in (0.0, -0.0, INF, -INF, 1.0) for x in (0.0, -0.0, INF, -INF, -1.0)]
        yield opencl(
            "atan2pi", two, one, lambda y, x: math.atan2(y, x) / math.pi, ulps=2 if half else 6, more_rows=corners
        )
        yield opencl("fract", one, two, partial(fract, form))
        yield opencl("modf", one, two, math.modf)
        yield opencl("frexp", one, [form, S32], math.frexp)
        yield opencl("remquo", two, [form, S32], remquo, more_rows=[(form.greatest, form.round(form.greatest / 1.7))])
        yield opencl("lgamma_r", one, [form, S32], gamma_sign)
        yield opencl("ilogb", one, [S32], partial(ilogb, S32.greatest))
        yield opencl("fdim", two, one, lambda x, y: 0.0 if x <= y else x - y)
        yield opencl("maxmag", two, one, partial(by_magnitude, max))
        yield opencl("minmag", two, one, partial(by_magnitude, min))
        yield opencl("sign", one, one, lambda x: 0.0 if math.isnan(x) else x and math.copysign(1, x))
        yield opencl("step", two, one, lambda edge, x: 0.0 if x < edge else 1.0)
        yield opencl("degrees", one, one, math.degrees, ulps=2)
        yield opencl("radians", one, one, math.radians, ulps=2)
        yield opencl("isnormal", one, [S32], lambda x, f=form: f.least_normal <= abs(x) < INF)
        yield opencl("islessgreater", two, [S32], lambda x, y: x < y or x > y)
        for lanes in (2, 4):
            yield geometric("length", form, lanes, False, length, ulps=2)
            yield geometric("normalize", form, lanes, True, normalize, ulps=2 + lanes)
    for name, periodic in (("sin", math.sin), ("cos", math.cos), ("tan", math.tan)):
        model = lambda x, f=periodic: f(x) if abs(x) <= 65536 else None
        yield opencl(f"half_{name}", [F32], [F32], model, ulps=8192, more_rows=[(F32.round(math.pi * 20000),)])
    yield opencl("half_powr", [F32] * 2, [F32], powr, ulps=8192)
    yield opencl("half_log2", [F32], [F32], formats.log2, ulps=8192)


def opencl_integers() -> Iterator[Case]:
    for form in (S8, U16, S32, U32, S64, U64):
        width = form.width
        functions: dict[str, tuple[int, Model]] = {
            "abs": (1, abs),
            "clz": (1, lambda x, f=form: f.width - f.encode(x).bit_length()),
            "ctz": (1, lambda x, w=width: (x & -x).bit_length() - 1 if x else w),
            "abs_diff": (2, lambda x, y: abs(x - y)),
            "add_sat": (2, lambda x, y, f=form: f.clamp(x + y)),
            "sub_sat": (2, lambda x, y, f=form: f.clamp(x - y)),
            "hadd": (2, lambda x, y: x + y >> 1),
            "rhadd": (2, lambda x, y: x + y + 1 >> 1),
            "rotate": (2, lambda x, n, f=form: (f.encode(x) << f.width | f.encode(x)) << n % f.width >> f.width),
            "mad_hi": (3, lambda x, y, z, w=width: (x * y >> w) + z),
            "mad_sat": (3, lambda x, y, z, f=form: f.clamp(x * y + z)),
        }
        yield from (opencl(name, [form] * arity, [form], model) for name, (arity, model) in functions.items())
    yield opencl("upsample", [S16, U16], [S32], lambda high, low: high << 16 | low)
    dot: Model = lambda x, y: sum(S8.decode(x >> shift) * U8.decode(y >> shift) for shift in range(0, 32, 8))
    yield opencl("dot_acc_sat_4x8packed_su_int", [U32, U32, S32], [S32], lambda x, y, z: S32.clamp(dot(x, y) + z))


def opencl_conversions() -> Iterator[Case]:
    rng = random.Random(2)
    for source in NAMES:
        for to, name in NAMES.items():
            suffix, mode = rng.choice(list(ROUNDINGS.items()))
            if isinstance(source, Int) and isinstance(to, Int):
                yield opencl(f"convert_{name}_sat", [source], [to], to.clamp)
            elif isinstance(to, Int):
                yield opencl(
                    f"convert_{name}_sat_{suffix}", [source], [to], partial(formats.convert, source, to, mode=mode)
                )
            else:
                for suffix, mode in ROUNDINGS.items() if to == F16 else [(suffix, mode)]:  # noqa: B020
                    yield opencl(f"convert_{name}_{suffix}", [source], [to], partial(to.round, mode=mode))


def median(*args: float) -> float | None:
    numbers = sorted(x for x in args if not math.isnan(x))
    result = numbers[len(numbers) // 3] if numbers else NAN
    return None if result == 0 else result


def amd() -> Iterator[Case]:
    functions: dict[str, Model] = {
        "rcp": partial(formats.divide, F32, 1.0),
        "sqrt": partial(formats.sqrt, F32),
        "rsq": partial(formats.rsqrt, F32),
        "exp2": formats.exp2,
        "log": formats.log2,
    }
    for name, function in functions.items():
        model = lambda x, f=function: F32.flush(F32.round(f(F32.flush(x))))
        yield call(f"llvm.amdgcn.{name}.f32", [F32], [F32], model, ulps=2 if name == "log" else 1)
    for form in (F32, F64):
        ty = f"f{form.width}"
        yield call(f"llvm.amdgcn.fract.{ty}", [form], [form], partial(fraction_above_floor, form))
        yield call(f"llvm.amdgcn.frexp.mant.{ty}", [form], [form], lambda x: math.frexp(x)[0])
        yield call(f"llvm.amdgcn.frexp.exp.i32.{ty}", [form], [S32], lambda x: math.frexp(x)[1])
        yield call(f"__ocml_powr_{ty}", [form] * 2, [form], powr, ulps=16)
        yield call(f"__ocml_ilogb_{ty}", [form], [S32], partial(ilogb, S32.greatest))
        yield call(f"__ocml_mul_rtp_{ty}", [form] * 2, [form], partial(formats.multiply, form, mode="rp"))
        yield call(f"__ocml_fma_rtn_{ty}", [form] * 3, [form], partial(formats.fma, form, mode="rm"))
    yield call("__ocml_cvtrtn_f32_u64", [U64], [F32], partial(F32.round, mode="rm"))
    yield call("llvm.amdgcn.fmed3.f32", [F32] * 3, [F32], median)
    for letter, low in (("i", Int(24, True)), ("u", Int(24, False))):
        for result in (U32, U64):
            yield call(
                f"llvm.amdgcn.mul.{letter}24.i{result.width}",
                [U32] * 2,
                [result],
                lambda x, y, f=low: f.decode(x) * f.decode(y),
            )


def c() -> Iterator[Case]:
    for form, suffix in ((F32, "f"), (F64, "")):
        for name, mode in (("llrint", "rn"), ("llround", "rna")):
            model = lambda x, m=mode: formats.whole(Fraction(x), m) if abs(x) < 2.0**63 else None
            yield call(name + suffix, [form], [S64], model)
        yield call(f"ilogb{suffix}", [form], [S32], partial(ilogb, S32.least))
        yield call(f"fma{suffix}", [form] * 3, [form], partial(formats.fma, form))
        scale = lambda x, n: Fraction(x) * Fraction(2) ** max(min(n, 9999), -9999) if x and math.isfinite(x) else x
        yield call(f"scalbn{suffix}", [form, S32], [form], scale)


if __name__ == "__main__":
    main([case for group in (opencl_floats, opencl_integers, opencl_conversions, amd, c) for case in group()])
