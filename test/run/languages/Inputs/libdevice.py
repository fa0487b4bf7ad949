"""Each function of libdevice as it is raised, against the library's own code.

Usage: libdevice.py LIBDEVICE DEVICE...
"""

import itertools
import math
import re
import subprocess
import sys
from collections.abc import Iterator

from formats import F32, F64, S32, S64, U16, Float, Format
from table import Case, Row, call, main

FORMATS: dict[str, Format] = {"f32": F32, "f64": F64, "i16": U16, "i32": S32, "i64": S64}
# These take an array, a string or an order, and have cases of their own.
APART = r"[jy]nf?|r?normf?|nanf?"
# The errors that the CUDA Math API allows, in ULP. Ours may be as large, in the other direction. All others are exact.
BOUNDS = {
    1: "expm1 log log2 log1p sinpi cospi sincospi cbrt rcbrt",
    2: "exp exp2 exp10 log10 sin cos sincos asin acos atan cosh tanh rsqrt rhypot rnorm3d rnorm4d erf",
    3: "hypot norm3d norm4d sinh asinh atanh atan2",
    5: "tan pow acosh erfc erfinv normcdf erfcx erfcinv",
    10: "tgamma lgamma normcdfinv j0 j1 y0 y1 cyl_bessel_i0 cyl_bessel_i1",
}
# Past their first zeros, the error of the Bessel functions is absolute.
BESSEL_ERRORS = {"float": 2.2e-6, "double": 5e-12}


def agreeing(name: str, row: Row, linked: Row) -> tuple[float | None, ...]:
    """What the library gives, but for the results that its definition leaves open."""
    if name.startswith("remquo"):
        # It gives only three bits of the quotient.
        return linked[0], None
    if name.startswith("frexp") and not math.isfinite(row[0]):
        return linked[0], None
    # The library multiplies step by step, with an error that grows with the exponent and overflows on the way.
    is_open = name.startswith("powi") and (abs(row[1]) > 2 or not 1e-15 < abs(row[0]) < 1e15) and row[0] != 0
    is_open |= name.startswith("lgamma") and -11 < row[0] < -2
    # The library takes this exponent for odd.
    is_open |= name == "pow" and row[1] == -(2.0**63)
    is_open |= name.startswith("fast_tanh") and 0 < abs(row[0]) < F32.least_normal
    return (None,) * len(linked) if is_open else linked


def cases_apart() -> Iterator[Case]:
    def same(_: Row, linked: Row) -> Row:
        return linked

    def away_from_zero(row: Row, linked: Row) -> tuple[float | None, ...]:
        """There the library's recurrence gives NaN, or the wrong sign."""
        return (None,) if abs(row[0]) < 1e-6 else linked

    for form, suffix in [(F32, "f"), (F64, "")]:
        ty = form.llvm
        rows = [(x / 4,) for x in range(1, 400, 7)]
        # These errors are the library's: its recurrence magnifies the absolute error of its `y0` and `y1`. The math
        # library's own tests hold ours to 4 + n ULP, also near zero.
        ulps = 100 if form is F32 else 100_000
        for name, order in itertools.product(["jn", "yn"], [-1, 0, 1, 2, 7, 40]):
            body = f"%r0 = call {ty} @__nv_{name}{suffix}(i32 {order}, {ty} %a0)"
            declaration = f"declare {ty} @__nv_{name}{suffix}(i32, {ty})"
            yield Case(
                f"{name}{suffix} {order}",
                [form],
                [form],
                body,
                away_from_zero,
                declaration,
                ulps,
                BESSEL_ERRORS[ty],
                rows,
            )
        for name in ["norm", "rnorm"]:
            lines = [f"%array = alloca [3 x {ty}]"]
            lines += [f"%p{i} = getelementptr {ty}, ptr %array, i32 {i}\nstore {ty} %a{i}, ptr %p{i}" for i in range(3)]
            lines.append(f"%r0 = call {ty} @__nv_{name}{suffix}(i32 3, ptr %array)")
            declaration = f"declare {ty} @__nv_{name}{suffix}(i32, ptr)"
            yield Case(name + suffix, [form] * 3, [form], "\n".join(lines), same, declaration, 6)
        body = f"%tag = alloca i8\nstore i8 0, ptr %tag\n%r0 = call {ty} @__nv_nan{suffix}(ptr %tag)"
        yield Case(f"nan{suffix}", [S32], [form], body, same, f"declare {ty} @__nv_nan{suffix}(ptr)")


def cases(library: str) -> Iterator[Case]:
    text = subprocess.run(["kopt", library], capture_output=True, text=True, check=True).stdout
    for name, params, result in re.findall(r"func\.func (?:\w+ )?@__nv_(\w+)\((.*?)\)(?: -> (\w+))?", text):
        if re.fullmatch(APART, name):
            continue
        types = re.findall(r"%\w+: ([\w!.]+)", params)
        inputs = [FORMATS[ty] for ty in types if ty in FORMATS]
        stored = [S32 if name.startswith(("frexp", "remquo")) else inputs[0]] * (len(types) - len(inputs))
        ulps = next(
            (2 * bound for bound, names in BOUNDS.items() if {name, name.removesuffix("f")} & set(names.split())), 0
        )
        # Both sides stand in for the hardware's estimates here, each with its device's math library.
        ulps = 256 if name == "fast_powf" else 4 if name.startswith(("powi", "fast_")) else ulps
        model = lambda row, linked, name=name: agreeing(name, row, linked)
        if result:
            absolute = BESSEL_ERRORS[inputs[0].llvm] if re.fullmatch("[jy][01]f?", name) else 0
            yield call(f"__nv_{name}", inputs, [FORMATS[result], *stored], model, ulps=ulps, absolute=absolute)
            continue
        form = inputs[0]
        assert isinstance(form, Float)
        body = [f"%p{i} = alloca i64" for i in (0, 1)] + [f"call void @__nv_{name}({form.llvm} %a0, ptr %p0, ptr %p1)"]
        body += [f"%r{i} = load {form.llvm}, ptr %p{i}" for i in (0, 1)]
        yield Case(
            f"__nv_{name}",
            inputs,
            stored,
            "\n".join(body),
            model,
            f"declare void @__nv_{name}({form.llvm}, ptr, ptr)",
            ulps,
        )


if __name__ == "__main__":
    path = sys.argv.pop(1)
    main([*cases(path), *cases_apart()], path)
