"""Writes src/coefficients.rs: the polynomials, constants and tables of the math library.

Run it with mpmath installed: python3 scripts/coefficients.py && rustfmt src/coefficients.rs

A polynomial is a weighted least-squares fit on Chebyshev nodes, which is close to the minimax one. Its
coefficients are rounded lowest first, and the rest are fitted again to make up for each rounding. It gets the
least degree that meets its tolerance.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from mpmath import mp

mp.prec = 320
Real = Any
Curve = Callable[[Real], Real]
NODES = 96


@dataclass
class Fit:
    """The polynomial that stands for `target`; an error in it counts `weight` times in the relative result."""

    target: Curve
    weight: Curve
    low: Real
    high: Real
    # In units of 2^-precision, which is between a half and a whole ULP.
    tolerance: float = 0.25


def rounded(value: Real, precision: int) -> Real:
    with mp.workprec(precision):
        return +value


def solve(fit: Fit, precision: int) -> list[Real]:
    middle, radius = (mp.mpf(fit.high) + fit.low) / 2, (mp.mpf(fit.high) - fit.low) / 2
    xs = [middle + radius * mp.cospi((i + mp.mpf(0.5)) / NODES) for i in range(NODES)]
    ys, weights = [fit.target(x) for x in xs], [abs(fit.weight(x)) for x in xs]
    squares = [w * w for w in weights]
    powers = [[x**k for x in xs] for k in range(64)]
    moments = [mp.fdot(squares, row) for row in powers]
    projections = [mp.fdot([s * y for s, y in zip(squares, ys)], row) for row in powers]

    def complete(fixed: list[Real], count: int) -> list[Real]:
        free = range(len(fixed), count)
        matrix = mp.matrix([[moments[i + j] for j in free] for i in free])
        rhs = [projections[i] - mp.fdot(fixed, moments[i : i + len(fixed)]) for i in free]
        return fixed + list(mp.lu_solve(matrix, rhs))

    def error(coefficients: list[Real]) -> Real:
        return max(w * abs(mp.polyval(coefficients[::-1], x) - y) for x, y, w in zip(xs, ys, weights))

    count = next(n for n in range(1, 32) if error(complete([], n)) * 2**precision <= fit.tolerance)
    fixed: list[Real] = []
    while len(fixed) < count:
        fixed.append(rounded(complete(fixed, count)[len(fixed)], precision))
    return fixed


def odd_series(function: Curve, limit: Real, tolerance: float = 0.25) -> Fit:
    """P of function(x) = x + x^3 P(x^2)."""

    def ratio(z: Real) -> Real:
        return function(mp.sqrt(z)) / mp.sqrt(z)

    return Fit(lambda z: (ratio(z) - 1) / z, lambda z: z / ratio(z), 0, limit**2, tolerance)


def relative(target: Curve, low: Real, high: Real, tolerance: float) -> Fit:
    return Fit(target, lambda x: 1 / target(x), low, high, tolerance)


def expm1_tail(r: Real) -> Real:
    return (mp.expm1(r) - r) / r**2


def atanh_tail(z: Real) -> Real:
    u = mp.sqrt(z)
    return (2 * mp.atanh(u / 2) - u - u**3 / 12) / u**5


def scaled_erfc(t: Real) -> Real:
    a = 4 * (1 + t) / (1 - t)
    return ((1 + 2 * a) * mp.exp(a * a) * mp.erfc(a) - 1) / (t + 1)


def erfinv_ratio(w: Real) -> Real:
    x = mp.sqrt(-mp.expm1(-w))
    return mp.erfinv(x) / x


def stirling_tail(z: Real) -> Real:
    x = 1 / mp.sqrt(z)
    return (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2) * x


def erfcinv_ratio(log_w: Real) -> Real:
    """erfcinv(z) / sqrt w, with w = -ln(z (2 - z))."""
    w = mp.exp(log_w)
    z = mp.exp(-w) / (1 + mp.sqrt(-mp.expm1(-w)))
    return mp.findroot(lambda y: mp.log(mp.erfc(y) / z), mp.sqrt(w)) / mp.sqrt(w)


@cache
def hankel(order: int, z: Real) -> tuple[Real, Real]:
    """P and x Q of Hankel's expansion, at x = 1 / sqrt z."""
    x = 1 / mp.sqrt(z)
    turned = mp.hankel1(order, x) * mp.sqrt(mp.pi * x / 2) * mp.expj((2 * order + 1) * mp.pi / 4 - x)
    return turned.real, x * turned.imag


def bessel_polynomials(n: int) -> dict[str, tuple[str, Fit]]:
    def over_power(bessel: Callable[[int, Real], Real]) -> Curve:
        return lambda z: bessel(n, mp.sqrt(z)) / mp.sqrt(z) ** n

    def regular_y(order: int, x: Real) -> Real:
        return mp.bessely(order, x) - 2 / mp.pi * (mp.log(x) * mp.besselj(order, x) - order / x)

    return {
        f"J{n}_SMALL": (f"J{n}(x) = x^{n} P(x^2)", relative(over_power(mp.besselj), 0, 1.6**2, 0.25)),
        f"Y{n}_SMALL": (
            f"Y{n}(x) = 2 / pi (ln x J{n}(x) - {n} / x) + x^{n} P(x^2)",
            Fit(over_power(regular_y), lambda z: 3, 0, 1.3**2 if n else 0.6**2),
        ),
        f"HANKEL_P{n}": (
            f"P(1 / x^2) of Hankel's expansion of order {n}",
            Fit(lambda z: hankel(n, z)[0], lambda z: 1, 0, 1 / 64),
        ),
        f"HANKEL_Q{n}": (
            f"x Q of Hankel's expansion of order {n}, in 1 / x^2",
            Fit(lambda z: hankel(n, z)[1], mp.sqrt, 0, 1 / 64),
        ),
        f"I{n}_SMALL": (f"I{n}(x) = x^{n} P(x^2)", relative(over_power(mp.besseli), 0, 144, 0.25)),
        f"I{n}_LARGE": (
            f"I{n}(x) = e^x / sqrt x P(1 / x)",
            relative(lambda t: mp.besseli(n, 1 / t) * mp.exp(-1 / t) / mp.sqrt(t), 1 / 720, 1 / 12, 0.4),
        ),
    }


def polynomials(single: bool) -> dict[str, tuple[str, Fit]]:
    # The reductions overshoot their intervals a little.
    eighth_turn = mp.pi / 4 + (0.006 if single else 1e-6)
    s_limit = 0.17158
    erfc_limit = 10.5 if single else 28
    if single:
        log = Fit(
            lambda f: (mp.log1p(f) - f + f * f / 2) / f**3,
            lambda f: f**3 / mp.log1p(f),
            -0.293,
            0.4143,
            0.7,
        )
    else:
        log = Fit(
            lambda z: (2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 2) / z,
            lambda z: z / 2,
            0,
            s_limit**2,
        )
    return {
        "EXP": (
            "e^r = 1 + r + r^2 P(r)",
            Fit(expm1_tail, lambda r: r * r / mp.exp(r), -0.3467, 0.3467),
        ),
        "EXPM1": (
            "e^r - 1 = r + r^2 P(r)",
            Fit(expm1_tail, lambda r: r * r / mp.expm1(r), -0.41, 0.41),
        ),
        "LOG": (
            "In f32, ln(1 + f) = f - f^2 / 2 + f^3 P(f); in f64, 2 atanh s = 2 s + s^3 P(s^2)",
            log,
        ),
        "ATANH_TAIL": (
            "2 atanh(u / 2) = u + u^3 / 12 + u^5 P(u^2)",
            Fit(
                atanh_tail,
                lambda z: z * z,
                0,
                4 * s_limit**2,
                2**-8 if single else 2**-11,
            ),
        ),
        "INVERSE_CBRT": (
            "1 / cbrt m = P(m), roughly",
            relative(lambda m: 1 / mp.cbrt(m), 0.5, 1, 2**10 if single else 2**37),
        ),
        "SIN": ("sin r = r + r^3 P(r^2)", odd_series(mp.sin, eighth_turn)),
        "COS": (
            "cos r = 1 - r^2 / 2 + r^4 P(r^2)",
            Fit(
                lambda z: (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2,
                lambda z: z * z,
                0,
                eighth_turn**2,
            ),
        ),
        "TAN": ("tan r = r + r^3 P(r^2)", odd_series(mp.tan, eighth_turn, 0.6)),
        "ASIN": ("asin x = x + x^3 P(x^2)", odd_series(mp.asin, 0.57, 0.6)),
        "ATAN": ("atan x = x + x^3 P(x^2)", odd_series(mp.atan, 1, 0.6)),
        "SINH": ("sinh x = x + x^3 P(x^2)", odd_series(mp.sinh, 1, 0.6)),
        "TANH": ("tanh x = x + x^3 P(x^2)", odd_series(mp.tanh, 0.7, 0.6)),
        "ERF": (
            "erf x = x + x P(x^2)",
            Fit(lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1, lambda z: 1, 0, 1, 0.6),
        ),
        "LOG2_ERFC": (
            "log2 erfc(1 + t) = P(t)",
            Fit(
                lambda t: mp.log(mp.erfc(1 + t), 2),
                lambda t: mp.erfc(1 + t),
                0,
                3 if single else 5,
                0.4,
            ),
        ),
        "ERFC_SCALED": (
            "(1 + 2a) e^(a^2) erfc a = 1 + (t + 1) P(t), with t = (a - 4) / (a + 4)",
            Fit(
                scaled_erfc,
                lambda t: t + 1,
                -1,
                (erfc_limit - 4) / (erfc_limit + 4),
                0.6,
            ),
        ),
        "ERFINV_CENTER": (
            "erfinv(x) / x = P(w), with w = -ln(1 - x^2)",
            relative(erfinv_ratio, 0, 6.25, 0.6),
        ),
        "ERFINV_TAIL": (
            "erfinv(x) / x = P(sqrt w - 3.25)",
            relative(lambda t: erfinv_ratio((t + 3.25) ** 2), -0.75, 0.75, 0.6),
        ),
        "ERFINV_FAR_TAIL": (
            "erfinv(x) / x = P(sqrt w - 5)",
            relative(lambda t: erfinv_ratio((t + 5) ** 2), -1, 1.01, 0.6),
        ),
        "ERFCX_LARGE": (
            "x e^(x^2) erfc x = P(1 / x^2)",
            relative(lambda z: mp.exp(1 / z) * mp.erfc(1 / mp.sqrt(z)) / mp.sqrt(z), 0, 0.01, 0.25),
        ),
        **bessel_polynomials(0),
        **bessel_polynomials(1),
        "RECIPROCAL_GAMMA": (
            "1 / gamma(1 + t) = 1 + t P(t)",
            Fit(
                lambda t: (mp.rgamma(1 + t) - 1) / t,
                lambda t: t * mp.gamma(1 + t),
                -0.5,
                0.5,
            ),
        ),
        "LOG_GAMMA": (
            "ln gamma(2 + t) = t P(t)",
            relative(lambda t: mp.loggamma(2 + t) / t, -0.5, 0.5, 0.25),
        ),
        "STIRLING": (
            "ln gamma x = (x - 1/2) ln x - x + ln(2 pi) / 2 + P(1 / x^2) / x",
            Fit(stirling_tail, mp.sqrt, 0, mp.mpf(1) / 144),
        ),
    }


def constants() -> dict[str, tuple[str, Real]]:
    return {
        "LN_2": ("ln 2", mp.log(2)),
        "LN_10": ("ln 10", mp.log(10)),
        "LOG2_E": ("log2 e", 1 / mp.log(2)),
        "LOG2_10": ("log2 10", mp.log(10, 2)),
        "LOG10_2": ("log10 2", mp.log10(2)),
        "LOG10_E": ("log10 e", 1 / mp.log(10)),
        "PI": ("pi", +mp.pi),
        "HALF_PI": ("pi / 2", mp.pi / 2),
        "HALF_LN_TWO_PI": ("ln(2 pi) / 2", mp.log(2 * mp.pi) / 2),
        "TWELFTH": ("1 / 12", mp.mpf(1) / 12),
    }


def expansion(value: Real, precision: int) -> list[Real]:
    terms: list[Real] = []
    for _ in range(3):
        terms.append(rounded(value - sum(terms), precision))
    return terms


def rust_list(items: list[str]) -> str:
    rows = (", ".join(items[i : i + 4]) for i in range(0, len(items), 4))
    return "&[\n" + "".join(f"        {row},\n" for row in rows) + "    ]"


def rust_terms(name: str, about: str, single: list[Real], double: list[Real]) -> str:
    lists = [rust_list([repr(float(term)) for term in terms]) for terms in (single, double)]
    return (
        f"/// {about}.\npub(crate) const {name}: Terms = Terms {{\n"
        f"    single: {lists[0]},\n    double: {lists[1]},\n}};\n"
    )


def rust_pieces(name: str, function: Curve, limits: list[float]) -> str:
    """`function` between each two `limits`. A piece with a zero is written around it, to keep its relative accuracy."""
    items, pieces = [], []
    for index, (low, high) in enumerate(pairwise(limits)):
        has_zero = function(low) * function(high) < 0
        center = mp.findroot(function, (low, high), solver="anderson") if has_zero else mp.mpf(low + high) / 2

        def target(t: Real, center: Real = center, has_zero: bool = has_zero) -> Real:
            return function(center + t) / (t if has_zero else 1)

        fit = relative(cache(target), low - center, high - center, 0.4)
        own = f"{name}_{index}"
        items.append(rust_terms(f"{own}_CENTER", "Its center", expansion(center, 24), expansion(center, 53)))
        items.append(rust_terms(own, f"{name} from {low} to {high}", solve(fit, 24), solve(fit, 53)))
        fields = f"end: {float(high)}, center: &{own}_CENTER, is_zero: {str(has_zero).lower()}, polynomial: &{own}"
        pieces.append(f"    Piece {{ {fields} }},\n")
    whole = f"/// {name} from {limits[0]} on.\npub(crate) const {name}: &[Piece] = &[\n{''.join(pieces)}];\n"
    return "\n".join([*items, whole])


def rust_two_over_pi(width: int, count: int) -> str:
    with mp.workprec(width * count + 64):
        bits = int(mp.ldexp(2 / mp.pi, width * (count - 1)))
    words = [f"{bits >> (width * i) & (2**width - 1):#0{width // 4 + 2}x}" for i in reversed(range(count))]
    return (
        f"/// A word of zeros, then the fraction of 2 / pi.\npub(crate) static TWO_OVER_PI_{width}: Table = Table {{\n"
        f'    name: "two_over_pi_{width}",\n    width: {width},\n    words: {rust_list(words)},\n}};\n'
    )


def main() -> None:
    items = [
        (
            "//! Generated by `scripts/coefficients.py`; change that and run it again.\n\n"
            "#![allow(clippy::approx_constant)]\n\nuse crate::arithmetic::{Piece, Terms};\nuse crate::program::Table;\n"
        )
    ]
    for name, (about, value) in constants().items():
        items.append(rust_terms(name, about, expansion(value, 24), expansion(value, 53)))
    doubles = polynomials(single=False)
    for name, (about, fit) in polynomials(single=True).items():
        single, double = solve(fit, 24), solve(doubles[name][1], 53)
        print(f"{name}: {len(single)} and {len(double)} coefficients")
        items.append(rust_terms(name, about, single, double))
    items += [
        rust_pieces("ERFCINV_TAIL", erfcinv_ratio, [2.75, 4.5, 6.625]),
        rust_pieces("J0", partial(mp.besselj, 0), [1.6, 4, 6.8, 8]),
        rust_pieces("J1", partial(mp.besselj, 1), [1.6, 2.6, 5.4, 8]),
        rust_pieces("Y0", partial(mp.bessely, 0), [0.6, 1.3, 2.6, 5.4, 8]),
        rust_pieces("Y1", partial(mp.bessely, 1), [1.3, 3, 4, 6.8, 8]),
    ]
    items += [rust_two_over_pi(32, 8), rust_two_over_pi(64, 20)]
    (Path(__file__).parent.parent / "src" / "coefficients.rs").write_text("\n".join(items))


if __name__ == "__main__":
    main()
