"""Number formats, and exact arithmetic on them."""

import math
import random
import struct
from dataclasses import dataclass
from fractions import Fraction

INF, NAN = math.inf, math.nan
# A float of any format is held as a Python float, and an integer as an int with its sign.
Number = float | int


@dataclass(frozen=True)
class Int:
    width: int
    signed: bool

    @property
    def llvm(self) -> str:
        return f"i{self.width}"

    @property
    def least(self) -> int:
        return -(1 << (self.width - 1)) if self.signed else 0

    @property
    def greatest(self) -> int:
        return self.least + (1 << self.width) - 1

    def encode(self, value: Number) -> int:
        return int(value) % (1 << self.width)

    def decode(self, bits: int) -> int:
        return (bits - self.least) % (1 << self.width) + self.least

    def clamp(self, value: Number) -> int:
        return int(min(max(value, self.least), self.greatest))

    def edges(self) -> list[Number]:
        top = 1 << (self.width - 1)
        values = [0, 1, 2, 7, 8, 31, 32, 33, 64, 255, 256, -1, -2, top, top - 1, top + 1, 1 << 23, (1 << 24) + 1, 65520]
        return list(dict.fromkeys(self.decode(value) for value in values))

    def random(self, rng: random.Random) -> Number:
        return self.decode(rng.choice([1, -1]) * rng.getrandbits(rng.choice([self.width, rng.randint(1, self.width)])))


@dataclass(frozen=True)
class Float:
    llvm: str
    width: int
    precision: int

    @property
    def max_exponent(self) -> int:
        return (1 << (self.width - self.precision - 1)) - 1

    @property
    def least_normal(self) -> float:
        return math.ldexp(1, 1 - self.max_exponent)

    @property
    def greatest(self) -> float:
        return math.ldexp(2 - math.ldexp(1, 1 - self.precision), self.max_exponent)

    def encode(self, value: Number) -> int:
        """The bits of a value that the format holds."""
        if self.llvm == "bfloat":
            return F32.encode(value) >> 16
        return int.from_bytes(struct.pack({16: "<e", 32: "<f", 64: "<d"}[self.width], value), "little")

    def decode(self, bits: int) -> float:
        bits %= 1 << self.width
        if self.llvm == "bfloat":
            return F32.decode(bits << 16)
        return float(
            struct.unpack({16: "<e", 32: "<f", 64: "<d"}[self.width], bits.to_bytes(self.width // 8, "little"))[0]
        )

    def round(self, exact: Fraction | Number, mode: str = "rn") -> float:
        """`exact` in this format. The modes have PTX's names."""
        if isinstance(exact, float) and (exact == 0 or not math.isfinite(exact)):
            return exact
        exact = Fraction(exact)
        if exact == 0:
            return 0.0
        exponent = exact.numerator.bit_length() - exact.denominator.bit_length()
        exponent -= abs(exact) < Fraction(2) ** exponent
        unit = Fraction(2) ** (max(exponent, 1 - self.max_exponent) - self.precision + 1)
        magnitude = abs(whole(exact / unit, mode)) * unit
        if magnitude <= self.greatest:
            result = float(magnitude)
        else:
            result = self.greatest if mode in ("rz", "rm" if exact > 0 else "rp") else INF
        return result if exact > 0 else -result

    def flush(self, value: float) -> float:
        return math.copysign(0, value) if abs(value) < self.least_normal else value

    def distance(self, x: float, y: float) -> int:
        """In units in the last place, between numbers of one sign."""
        return abs(self.encode(x) - self.encode(y))

    def edges(self) -> list[Number]:
        tiny, below_one = self.decode(1), self.decode(self.encode(1) - 1)
        sizes = [
            0.0,
            tiny,
            self.least_normal - tiny,
            self.least_normal,
            0.5,
            below_one,
            1.0,
            2.5,
            3.0,
            self.greatest,
            INF,
        ]
        return [sign * size for size in sizes for sign in (1, -1)] + [NAN, self.round(2.0**31), self.round(-(2.0**63))]

    def random(self, rng: random.Random) -> Number:
        if rng.random() < 0.4:
            return self.decode(rng.randrange(self.encode(INF))) * rng.choice([1, -1])
        return self.round(rng.uniform(-1, 1) * 2 ** rng.choice([0, 0, 2, 4, 7]))


Format = Int | Float
F16, BF16, F32, F64 = Float("half", 16, 11), Float("bfloat", 16, 8), Float("float", 32, 24), Float("double", 64, 53)
BOOL = Int(1, False)
U8, U16, U32, U64 = (Int(width, False) for width in (8, 16, 32, 64))
S8, S16, S32, S64 = (Int(width, True) for width in (8, 16, 32, 64))


def whole(exact: Fraction, mode: str) -> int:
    if mode == "rna":
        return math.trunc(exact + Fraction(1 if exact > 0 else -1, 2))
    return (
        round(exact)
        if mode == "rn"
        else math.trunc(exact)
        if mode == "rz"
        else math.floor(exact)
        if mode == "rm"
        else math.ceil(exact)
    )


def whole_float(x: float, mode: str) -> float:
    return math.copysign(whole(Fraction(x), mode), x) if math.isfinite(x) else x


def is_negative(x: float) -> bool:
    return math.copysign(1, x) < 0


def fma(form: Float, x: float, y: float, z: float, mode: str = "rn") -> float:
    """IEEE 754's, and so also its sum and product."""
    if not (math.isfinite(x) and math.isfinite(y)):
        return x * y + z
    if not math.isfinite(z):
        return z
    exact = Fraction(x) * Fraction(y) + Fraction(z)
    if exact == 0:
        signs = is_negative(x) != is_negative(y), is_negative(z)
        return -0.0 if (any(signs) if mode == "rm" else all(signs)) else 0.0
    return form.round(exact, mode)


def multiply(form: Float, x: float, y: float, mode: str = "rn") -> float:
    return fma(form, x, y, -0.0 if is_negative(x) != is_negative(y) else 0.0, mode)


def divide(form: Float, x: float, y: float, mode: str = "rn") -> float:
    if y == 0:
        return x * math.copysign(INF, y)
    return form.round(Fraction(x) / Fraction(y), mode) if x != 0 and math.isfinite(x) and math.isfinite(y) else x / y


def exact_root(square: Fraction) -> Fraction:
    """A number that rounds as the root of `square` does, in any format and mode."""
    shift = 200 + max(0, square.denominator.bit_length() - square.numerator.bit_length())
    scaled = square * 4**shift
    root = math.isqrt(math.floor(scaled))
    return (root + Fraction(root * root != scaled, 2)) / (1 << shift)


def sqrt(form: Float, x: float, mode: str = "rn") -> float:
    return NAN if x < 0 else form.round(exact_root(Fraction(x)), mode) if 0 < x < INF else x


def rsqrt(form: Float, x: float) -> float:
    return form.round(exact_root(1 / Fraction(x))) if 0 < x < INF else divide(form, 1, sqrt(form, x))


def exp2(x: float) -> float:
    return INF if x > 1000 else math.pow(2, x)


def log2(x: float) -> float:
    return NAN if x < 0 else -INF if x == 0 else math.log2(x)


def convert(source: Format, to: Format, x: Number, mode: str) -> Number:
    """A float saturates on its way to an integer, and NaN gives 0. An integer wraps."""
    if isinstance(to, Float):
        return to.round(x, mode)
    if isinstance(source, Int):
        return to.decode(int(x))
    return 0 if math.isnan(x) else to.clamp(whole_float(x, mode))
