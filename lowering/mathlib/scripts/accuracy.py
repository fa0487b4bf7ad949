"""Measures the math library against mpmath, and prints the table of docs/math.md.

cargo build -p kopt-mathlib --example evaluate
python3 scripts/accuracy.py ../../target/debug/examples/evaluate [SAMPLES [FUNCTION...]]
"""

import math
import random
import struct
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mpmath import mp

mp.prec = 128
Real = Any


@dataclass(frozen=True)
class Format:
    name: str
    precision: int
    bias: int
    float_code: str
    int_code: str

    def bits(self, value: float) -> int:
        return int(struct.unpack(self.int_code, struct.pack(self.float_code, value))[0])

    def value(self, bits: int) -> float:
        return float(struct.unpack(self.float_code, struct.pack(self.int_code, bits))[0])

    def ulps(self, result: float, exact: Real) -> float:
        if abs(result) == mp.inf and exact / mp.sign(result) >= 2**self.bias * (2 - mp.ldexp(1, -self.precision)):
            return 0.0
        if mp.isnan(result):
            return float("inf")
        exponent = max(mp.frexp(exact)[1] if exact else -self.bias, 2 - self.bias)
        return float(mp.ldexp(abs(result - exact), self.precision - exponent))


FORMATS = [Format("f32", 24, 127, "<f", "<I"), Format("f64", 53, 1023, "<d", "<Q")]
Sampler = Callable[[Format], float]


def anywhere(fmt: Format) -> float:
    return random.choice([-1, 1]) * math.pow(2, random.uniform(2 - fmt.bias - fmt.precision, fmt.bias + 0.99))


def mixed(low: float, high: float) -> Sampler:
    """Uniform on the interval, or close to an end of it or to zero, or of any magnitude that fits."""

    def sample(fmt: Format) -> float:
        while True:
            small = 2.0 ** random.uniform(-fmt.precision, 1)
            uniform = random.uniform(max(low, -4), min(high, 4))
            moderate = random.choice([-1, 1]) * 2.0 ** random.uniform(-4, 11)
            x = random.choice(
                [
                    uniform,
                    uniform,
                    moderate,
                    moderate,
                    anywhere(fmt),
                    low + small,
                    high - small,
                ]
            )
            if low < x < high and low < fmt.value(fmt.bits(x)) < high and fmt.value(fmt.bits(x)) != 0:
                return fmt.value(fmt.bits(x))

    return sample


def single(low: float = -mp.inf, high: float = mp.inf) -> Callable[[Format], list[float]]:
    sampler = mixed(float(low), float(high))
    return lambda fmt: [sampler(fmt)]


def two(fmt: Format) -> list[float]:
    return single()(fmt) + single()(fmt)


def power_arguments(fmt: Format) -> list[float]:
    """Exponents that keep the result in range, where the error is greatest."""
    [x] = single(0)(fmt)
    y = random.uniform(-1, 1) * fmt.bias / float(mp.log(x, 2) or 1)
    return [x, fmt.value(fmt.bits(y))]


def non_integer(low: float, high: float) -> Callable[[Format], list[float]]:
    def sample(fmt: Format) -> list[float]:
        [x] = single(low, high)(fmt)
        return sample(fmt) if (2 * x).is_integer() else [x]

    return sample


def scaled_erfc(x: Real) -> Real:
    return mp.exp(x * x) * mp.erfc(x) if x < 1e12 else 1 / (x * mp.sqrt(mp.pi))


def inverse_erfc(z: Real) -> Real:
    if z > 1e-10:
        return mp.erfinv(1 - z)
    return mp.findroot(lambda x: mp.log(mp.erfc(x) / z), mp.sqrt(-mp.log(z)))


# The reference, the arguments, and the bound of OpenCL's full profile.
FUNCTIONS: dict[str, tuple[Callable[..., Real], Callable[[Format], list[float]], str]] = {
    "exp": (mp.exp, single(-800, 800), "3"),
    "exp2": (lambda x: 2**x, single(-1100, 1100), "3"),
    "exp10": (lambda x: 10**x, single(-400, 400), "3"),
    "expm1": (mp.expm1, single(-800, 800), "3"),
    "log": (mp.log, single(0), "3"),
    "log2": (lambda x: mp.log(x, 2), single(0), "3"),
    "log10": (mp.log10, single(0), "3"),
    "log1p": (mp.log1p, single(-1), "2"),
    "pow": (mp.power, power_arguments, "16"),
    "rsqrt": (lambda x: 1 / mp.sqrt(x), single(0), "2"),
    "cbrt": (lambda x: mp.sign(x) * mp.cbrt(abs(x)), single(), "2"),
    "hypot": (mp.hypot, two, "4"),
    "sin": (mp.sin, single(), "4"),
    "cos": (mp.cos, single(), "4"),
    "tan": (mp.tan, single(), "5"),
    "sinpi": (mp.sinpi, single(), "4"),
    "cospi": (mp.cospi, single(), "4"),
    "tanpi": (lambda x: mp.sinpi(x) / mp.cospi(x), non_integer(-1e6, 1e6), "6"),
    "asin": (mp.asin, single(-1, 1), "4"),
    "acos": (mp.acos, single(-1, 1), "4"),
    "atan": (mp.atan, single(), "5"),
    "atan2": (mp.atan2, two, "6"),
    "sinh": (mp.sinh, single(-800, 800), "4"),
    "cosh": (mp.cosh, single(-800, 800), "4"),
    "tanh": (mp.tanh, single(), "5"),
    "asinh": (mp.asinh, single(), "4"),
    "acosh": (mp.acosh, single(1), "4"),
    "atanh": (mp.atanh, single(-1, 1), "5"),
    "erf": (mp.erf, single(-30, 30), "16"),
    "erfc": (mp.erfc, single(-30, 30), "16"),
    "erfinv": (mp.erfinv, single(-1, 1), "none"),
    "normcdf": (mp.ncdf, single(-40, 40), "none"),
    "erfcx": (scaled_erfc, single(-27), "none"),
    "erfcinv": (inverse_erfc, single(0, 2), "none"),
    "j0": (mp.j0, single(-8, 8), "none"),
    "j1": (mp.j1, single(-8, 8), "none"),
    "y0": (lambda x: mp.bessely(0, x), single(0, 8), "none"),
    "y1": (lambda x: mp.bessely(1, x), single(0, 8), "none"),
    "cyl_bessel_i0": (lambda x: mp.besseli(0, x), single(-720, 720), "none"),
    "cyl_bessel_i1": (lambda x: mp.besseli(1, x), single(-720, 720), "none"),
    "tgamma": (mp.gamma, non_integer(-200, 200), "16"),
    "lgamma": (mp.loggamma, single(0), "none"),
}


def measure(evaluator: str, name: str, fmt: Format, samples: int) -> list[float]:
    """The greatest error on each kind of hardware that the evaluator models."""
    reference, arguments, _ = FUNCTIONS[name]
    random.seed(name)
    cases = [arguments(fmt) for _ in range(samples)]
    request = "".join(f"{name} {fmt.name} {' '.join(str(fmt.bits(x)) for x in case)}\n" for case in cases)
    reply = subprocess.run([evaluator], input=request, capture_output=True, text=True, check=True).stdout
    errors = []
    for case, line in zip(cases, reply.splitlines(), strict=True):
        exact = reference(*map(mp.mpf, case))
        errors.append([fmt.ulps(fmt.value(int(bits)), exact) for bits in line.split()])
    return [max(column) for column in zip(*errors)]


def main() -> None:
    evaluator, samples = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 5000
    print("| function | bound | f32, with `2^x` | f32 | f32, unfused | f64 | f64, unfused |")
    print("|---|---|---|---|---|---|---|")
    for name in sys.argv[3:] or FUNCTIONS:
        singles, doubles = (measure(evaluator, name, fmt, samples) for fmt in FORMATS)
        cells = " | ".join(f"{error:.1f}" for error in singles + doubles[1:])
        print(f"| `{name}` | {FUNCTIONS[name][2]} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
