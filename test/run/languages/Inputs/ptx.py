"""PTX's instructions, as inline assembly and as NVVM intrinsics, against the pseudocode of the PTX ISA."""

import itertools
import math
import operator
import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import formats
from formats import (
    BF16,
    BOOL,
    F16,
    F32,
    F64,
    INF,
    NAN,
    S8,
    S16,
    S32,
    S64,
    U8,
    U16,
    U32,
    U64,
    Float,
    Format,
    Int,
    Number,
)
from table import Case, Row, call, main

Model = Callable[..., Any]
TYPES: dict[str, Format] = {
    "f16": F16, "bf16": BF16, "f32": F32, "f64": F64, "s8": S8, "s16": S16, "s32": S32, "s64": S64,
    "u8": U8, "u16": U16, "u32": U32, "u64": U64,
}  # fmt: skip
MODES = ("rn", "rz", "rm", "rp")


def assembly(text: str, params: Sequence[Format], results: Sequence[Format], model: Model, **more: Any) -> Case:
    """`text` may be an opcode alone, whose operands are then the results and the parameters in order."""

    def letter(form: Format) -> str:
        return {"float": "f", "double": "d"}.get(form.llvm) or {1: "b", 8: "h", 16: "h", 32: "r", 64: "l"}[form.width]

    def register(form: Format) -> str:
        return "i16" if form.width in (8, 16) else form.llvm

    whole = text if " " in text else f"{text} {', '.join(f'${i}' for i in range(len(results) + len(params)))};"
    body = [
        f"%b{i} = {'zext' if it.width == 8 else 'bitcast'} {it.llvm} %a{i} to {register(it)}"
        for i, it in enumerate(params)
    ]
    constraints = ",".join([f"={letter(it)}" for it in results] + [letter(it) for it in params])
    args = ", ".join(f"{register(it)} %b{i}" for i, it in enumerate(params))
    returned = register(results[0]) if len(results) == 1 else f"{{{', '.join(map(register, results))}}}"
    body.append(f'%all = call {returned} asm "{whole}", "{constraints}"({args})')
    for i, it in enumerate(results):
        body.append(
            f"%c{i} = " + (f"extractvalue {returned} %all, {i}" if len(results) > 1 else f"freeze {returned} %all")
        )
        body.append(f"%r{i} = {'trunc' if it.width == 8 else 'bitcast'} {register(it)} %c{i} to {it.llvm}")
    return Case(text, params, results, "\n".join(body), model, **more)


def spellings(
    opcode: str, intrinsic: str | None, params: Sequence[Format], result: Format, model: Model, **more: Any
) -> Iterator[Case]:
    yield assembly(opcode, params, [result], model, **more)
    if intrinsic:
        yield call(f"llvm.nvvm.{intrinsic}", params, [result], model, **more)


def flushing(form: Float, model: Model) -> Model:
    return lambda *args: form.flush(form.round(model(*map(form.flush, args))))


def saturate(x: float) -> float:
    return min(x, 1.0) if x > 0 else 0.0


def rectify(x: float) -> float:
    return 0.0 if x <= 0 else x


def then(first: Model, second: Model) -> Model:
    return lambda *args: second(first(*args))


def packed(form: Float, model: Model) -> Model:
    """The model for two lanes in a word. It is open where a lane is NaN, whose bits are not kept."""

    def both(*words: int) -> int | None:
        lanes = [form.round(model(*(form.decode(word >> shift) for word in words))) for shift in (0, 16)]
        return None if any(map(math.isnan, lanes)) else form.encode(lanes[0]) | form.encode(lanes[1]) << 16

    return both


def hard_sums(form: Float) -> list[Row]:
    """Products with an addend that cancels them, that they vanish beside, or that vanishes beside them."""
    rng = random.Random(1)
    rows: list[Row] = []
    for _ in range(150):
        exponent = rng.choice([0, -form.max_exponent // 2, -form.max_exponent // 2 - 8, form.max_exponent // 2])
        x, y = (form.round(math.ldexp(rng.uniform(-2, 2), exponent)) for _ in range(2))
        factor = rng.choice([-1, -1, rng.choice([1, -1]) * 2.0 ** rng.randint(-3 * form.precision, 3 * form.precision)])
        rows.append((x, y, form.round(x * y * factor)))
    return rows


def rounded_arithmetic() -> Iterator[Case]:
    for form, ty in ((F32, "f32"), (F64, "f64")):
        for mode in MODES:
            operations: dict[str, tuple[int, Model]] = {
                "add": (2, lambda x, y, f=form, m=mode: formats.fma(f, x, 1.0, y, m)),
                "sub": (2, lambda x, y, f=form, m=mode: formats.fma(f, x, 1.0, -y, m)),
                "mul": (2, partial(formats.multiply, form, mode=mode)),
                "div": (2, partial(formats.divide, form, mode=mode)),
                "rcp": (1, partial(formats.divide, form, 1.0, mode=mode)),
                "sqrt": (1, partial(formats.sqrt, form, mode=mode)),
                "fma": (3, partial(formats.fma, form, mode=mode)),
            }
            for name, (arity, model) in operations.items():
                rows = [row[-arity:] for row in hard_sums(form)]
                yield assembly(f"{name}.{mode}.{ty}", [form] * arity, [form], model, more_rows=rows)
                if mode == "rm" and name != "sub":
                    yield call(f"llvm.nvvm.{name}.rm.{form.llvm[0]}", [form] * arity, [form], model)
                if form == F32 and mode == "rz":
                    intrinsic = None if name == "sub" else f"{name}.rz.ftz.f"
                    yield from spellings(f"{name}.rz.ftz.f32", intrinsic, [form] * arity, form, flushing(form, model))
    yield from spellings("fma.rn.sat.f32", "fma.rn.sat.f", [F32] * 3, F32, then(partial(formats.fma, F32), saturate))
    for form, ty in ((F16, "f16"), (BF16, "bf16")):
        fma = partial(formats.fma, form)
        yield from spellings(f"fma.rn.relu.{ty}", f"fma.rn.relu.{ty}", [form] * 3, form, then(fma, rectify))
        yield assembly(f"fma.rn.{ty}x2", [U32] * 3, [U32], packed(form, fma))
        yield assembly(f"mul.rn.{ty}x2", [U32] * 2, [U32], packed(form, partial(formats.multiply, form)))
        yield assembly(f"neg.{ty}x2", [U32], [U32], packed(form, operator.neg))
    yield assembly("add.ftz.sat.f16", [F16] * 2, [F16], then(flushing(F16, operator.add), saturate))


def extremum(name: str, keeps_nan: bool, x: float, y: float) -> float:
    numbers = [it for it in (x, y) if not math.isnan(it)]
    if len(numbers) < 1 + keeps_nan:
        return NAN
    return (min if name == "min" else max)(numbers, key=lambda it: (it, math.copysign(1, it)))


def other_floats() -> Iterator[Case]:
    zeros = [(0.0, -0.0), (-0.0, 0.0)]
    for name in ("min", "max"):
        plain = partial(extremum, name, False)
        for form, ty, short in ((F16, "f16", "f16"), (F32, "f32", "f"), (F64, "f64", "d")):
            yield from spellings(f"{name}.{ty}", f"f{name}.{short}", [form] * 2, form, plain, more_rows=zeros)
        yield from spellings(f"{name}.ftz.f32", f"f{name}.ftz.f", [F32] * 2, F32, flushing(F32, plain))
        yield from spellings(
            f"{name}.NaN.f32", f"f{name}.nan.f", [F32] * 2, F32, partial(extremum, name, True), more_rows=zeros
        )
        yield assembly(f"{name}.bf16x2", [U32] * 2, [U32], packed(BF16, plain))

    def xorsign(x: float, y: float) -> float:
        return extremum("max", False, abs(x), abs(y)) * math.copysign(1, x) * math.copysign(1, y)

    yield from spellings("max.xorsign.abs.f32", "fmax.xorsign.abs.f", [F32] * 2, F32, xorsign)
    yield from spellings("abs.ftz.f32", "fabs.ftz.f32", [F32], F32, flushing(F32, abs))
    yield assembly("copysign.f64", [F64] * 2, [F64], lambda x, y: math.copysign(y, x))
    tests: dict[str, Model] = {
        "finite": math.isfinite,
        "infinite": math.isinf,
        "number": lambda x: not math.isnan(x),
        "notanumber": math.isnan,
        "normal": lambda x: x == 0 or F32.least_normal <= abs(x) < INF,
        "subnormal": lambda x: 0 < abs(x) < F32.least_normal,
    }
    for name, model in tests.items():
        yield assembly(f"testp.{name}.f32", [F32], [BOOL], model)


def estimates() -> Iterator[Case]:
    def periodic(function: Model) -> Model:
        return lambda x: function(x) if abs(x) <= math.pi else None if math.isfinite(x) else NAN

    def quotient(x: float, y: float) -> float | None:
        if 0 < abs(y) < F32.least_normal:
            return None
        return formats.divide(F32, x, y * INF if abs(y) > 2.0**126 else y)

    functions: dict[str, tuple[Model, dict[str, Any]]] = {
        "rcp": (partial(formats.divide, F32, 1.0), {"ulps": 1}),
        "sqrt": (partial(formats.sqrt, F32), {"ulps": 2}),
        "rsqrt": (partial(formats.rsqrt, F32), {"ulps": 2}),
        "ex2": (formats.exp2, {"ulps": 2, "more_rows": [(-130.5,), (-149.0,)]}),
        "lg2": (formats.log2, {"ulps": 4, "absolute": 2.0**-22}),
        "sin": (periodic(math.sin), {"absolute": 2.0**-20}),
        "cos": (periodic(math.cos), {"absolute": 2.0**-20}),
    }
    for name, (model, bounds) in functions.items():
        suffix = "f32" if name == "ex2" else "f"
        yield from spellings(
            f"{name}.approx.f32", None if name == "rcp" else f"{name}.approx.{suffix}", [F32], F32, model, **bounds
        )
        flushed = model if name in ("sin", "cos") else flushing(F32, model)
        yield from spellings(f"{name}.approx.ftz.f32", f"{name}.approx.ftz.{suffix}", [F32], F32, flushed, **bounds)
    large = [(F32.greatest, 2.0**127), (INF, 2.0**127), (-1.0, 2.0**127)]
    yield from spellings("div.approx.f32", "div.approx.f", [F32] * 2, F32, quotient, ulps=2, more_rows=large)
    yield from spellings(
        "div.full.f32", "div.full", [F32] * 2, F32, partial(formats.divide, F32), ulps=2, more_rows=large
    )
    inverse = flushing(F64, partial(formats.divide, F64, 1.0))
    yield from spellings("rcp.approx.ftz.f64", "rcp.approx.ftz.d", [F64], F64, inverse, ulps=1 << 34)
    yield assembly("tanh.approx.f32", [F32], [F32], math.tanh, ulps=1 << 13)


def to_integer(source: Format, to: Int, mode: str, x: float) -> Number:
    if math.isnan(x) and 64 in (source.width, to.width):
        return 1 << (to.width - 1)
    return formats.convert(source, to, x, mode)


# The formats of 8 bits: their numbers in the order of their bits, up to the greatest finite one.
MINIFLOATS = {
    "e4m3": [(bits % 8 + 8 * (bits >= 8)) * 2.0 ** (max(bits // 8, 1) - 10) for bits in range(0x7F)],
    "e5m2": [F16.decode(bits << 8) for bits in range(0x7C)],
}


def to_minifloat(name: str, x: float) -> int:
    numbers = MINIFLOATS[name]
    size = Fraction(min(abs(x), numbers[-1])) if not math.isnan(x) else None
    if size is None:
        return 0x7F
    return (
        min(range(len(numbers)), key=lambda bits: (abs(size - Fraction(numbers[bits])), bits % 2))
        | formats.is_negative(x) << 7
    )


def from_minifloats(name: str, pair: int) -> int | None:
    numbers = MINIFLOATS[name]
    if max(pair & 0x7F, pair >> 8 & 0x7F) >= len(numbers):
        return None
    return sum((F16.encode(numbers[pair >> 8 * i & 0x7F]) | (pair >> 8 * i & 0x80) << 8) << 16 * i for i in (0, 1))


def conversions() -> Iterator[Case]:
    short = {"f32": "f", "f64": "d", "s32": "i", "u32": "ui", "s64": "ll", "u64": "ull"}
    rng = random.Random(2)
    for source_name, source in TYPES.items():
        for to_name, to in TYPES.items():
            # One rounding for each pair, but all for those that lose bits of a float.
            mode = rng.choice(MODES)
            types = f"{to_name}.{source_name}"
            intrinsic = (
                f"{short[source_name]}2{short[to_name]}.{mode}" if {source_name, to_name} <= short.keys() else None
            )
            if BF16 in (source, to) and 8 in (source.width, to.width):
                continue
            if isinstance(source, Int) and isinstance(to, Int):
                if rng.random() < 0.5 and (source.least < to.least or source.greatest > to.greatest):
                    yield assembly(f"cvt.sat.{types}", [source], [to], to.clamp)
                elif rng.random() < 0.3:
                    yield assembly(f"cvt.{types}", [source], [to], to.decode)
            elif isinstance(to, Int):
                yield from spellings(
                    f"cvt.{mode}i.{types}", intrinsic, [source], to, partial(to_integer, source, to, mode)
                )
            elif isinstance(source, Int):
                yield from spellings(f"cvt.{mode}.{types}", intrinsic, [source], to, partial(to.round, mode=mode))
            elif source == to:
                yield assembly(f"cvt.{mode}i.{types}", [source], [to], partial(formats.whole_float, mode=mode))
            elif source.width < to.width:
                yield assembly(f"cvt.{types}", [source], [to], float)
            else:
                yield from (assembly(f"cvt.{it}.{types}", [source], [to], partial(to.round, mode=it)) for it in MODES)
    for name, mode in (("floor", "rm"), ("ceil", "rp"), ("trunc", "rz"), ("round", "rn")):
        yield call(f"llvm.nvvm.{name}.ftz.f", [F32], [F32], flushing(F32, partial(formats.whole_float, mode=mode)))
    yield from spellings(
        "cvt.rpi.ftz.s32.f32", "f2i.rp.ftz", [F32], S32, then(F32.flush, partial(to_integer, F32, S32, "rp"))
    )
    yield from spellings("cvt.rp.ftz.f32.f64", "d2f.rp.ftz", [F64], F32, then(partial(F32.round, mode="rp"), F32.flush))
    yield from spellings("cvt.sat.f32.f32", "saturate.f", [F32], F32, saturate)
    yield from spellings(
        "cvt.rz.relu.bf16.f32", "f2bf16.rz.relu", [F32], BF16, then(partial(BF16.round, mode="rz"), rectify)
    )
    yield assembly(
        "cvt.rn.satfinite.f16.f32",
        [F32],
        [F16],
        lambda x: math.copysign(F16.greatest, x) if abs(x) > F16.greatest else x,
    )

    def pair(high: float, low: float) -> int | None:
        return (
            None
            if math.isnan(high) or math.isnan(low)
            else F16.encode(F16.round(high)) << 16 | F16.encode(F16.round(low))
        )

    yield assembly("cvt.rn.f16x2.f32", [F32] * 2, [U32], pair)
    tf32 = Float("tf32", 19, 11)
    for mode in ("rna", "rn", "rz"):
        # The hardware may leave the low bits as they are.
        text = f"{{ .reg .b32 t; cvt.{mode}.tf32.f32 t, $1; and.b32 $0, t, 0xffffe000; }}"
        yield assembly(
            text, [F32], [F32], partial(tf32.round, mode=mode), more_rows=[(1 + 2.0**-11,), (1 + 3 * 2.0**-11,)]
        )
    for name, numbers in MINIFLOATS.items():
        ties = [(x, -(x + y) / 2) for x, y in itertools.pairwise(numbers)]
        model = lambda x, y, name=name: to_minifloat(name, x) << 8 | to_minifloat(name, y)
        yield from spellings(
            f"cvt.rn.satfinite.{name}x2.f32", f"ff.to.{name}x2.rn", [F32] * 2, U16, model, more_rows=ties
        )
        every = [(bits | (bits ^ 0x81) << 8,) for bits in range(256)]
        yield assembly(f"cvt.rn.f16x2.{name}x2", [U16], [U32], partial(from_minifloats, name), more_rows=every)
    yield assembly("cvt.pack.sat.s16.s32", [S32] * 2, [U32], lambda x, y: S16.clamp(x) << 16 | S16.clamp(y) & 0xFFFF)
    yield assembly(
        "cvt.pack.sat.u8.s32.b32", [S32, S32, U32], [U32], lambda x, y, z: z << 16 | U8.clamp(x) << 8 | U8.clamp(y)
    )


def extract(form: Int, x: int, start: int, length: int) -> int:
    start, length, top = start & 255, length & 255, form.width - 1
    sign = x >> min(start + length - 1, top) & 1 if form.signed and length else 0
    return sum((x >> (start + i) & 1 if i < length and start + i <= top else sign) << i for i in range(form.width))


def insert(width: int, field: int, x: int, start: int, length: int) -> int:
    mask = ((1 << (length & 255)) - 1) << (start & 255)
    return (x & ~mask | field << (start & 255) & mask) % (1 << width)


def nth_set_bit(mask: int, base: int, offset: int) -> int | None:
    # The least offset has no magnitude in 32 bits.
    if base > 31 or offset == -(1 << 31):
        return None
    positions = range(base, 32) if offset > 0 else range(base, -1, -1) if offset < 0 else [base]
    found = [position for position in positions if mask >> position & 1]
    return found[max(abs(offset), 1) - 1] if max(abs(offset), 1) <= len(found) else -1


def truncated_quotient(x: int, y: int) -> int | None:
    return math.trunc(Fraction(x, y)) if y else None


def integers() -> Iterator[Case]:
    model: Model
    for ty, short in (("s16", "s"), ("u32", "ui"), ("s32", "i"), ("u64", "ull"), ("s64", "ll")):
        form = TYPES[ty]
        assert isinstance(form, Int)
        width = form.width
        yield from spellings(f"mul.hi.{ty}", f"mulhi.{short}", [form] * 2, form, lambda x, y, w=width: x * y >> w)
        yield from spellings(f"sad.{ty}", f"sad.{short}", [form] * 3, form, lambda x, y, z: abs(x - y) + z)
        yield assembly(f"div.{ty}", [form] * 2, [form], truncated_quotient)
        yield assembly(f"rem.{ty}", [form] * 2, [form], lambda x, y: x % y if x >= 0 and y > 0 else None)
        yield assembly(f"min.{ty}", [form] * 2, [form], min)
        yield assembly(f"shr.{ty}", [form, U32], [form], lambda x, amount: x >> min(amount, 64))
        if width < 64:
            wide = Int(2 * width, form.signed)
            yield assembly(f"mad.wide.{ty}", [form, form, wide], [wide], lambda x, y, z: x * y + z)
        if width > 16:
            highest = lambda x: (~x if x < 0 else x).bit_length() - 1
            yield assembly(f"bfind.{ty}", [form], [U32], highest)
            yield assembly(
                f"bfind.shiftamt.{ty}",
                [form],
                [U32],
                then(highest, lambda bit, w=width: w - 1 - bit if bit >= 0 else -1),
            )
            # The ISA restricts the position and the length to 8 bits.
            model = lambda x, *field, f=form: extract(f, x, *field) if max(field) < 256 else None
            yield assembly(
                f"bfe.{ty}",
                [form, U32, U32],
                [form],
                model,
                more_rows=[(form.least + 0x1234, i, 40 - i) for i in range(40)],
            )
    for form in (U32, U64):
        ty = f"b{form.width}"
        model = lambda x, y, *field, w=form.width: insert(w, x, y, *field) if max(field) < 256 else None
        yield assembly(f"bfi.{ty}", [form, form, U32, U32], [form], model)
        yield assembly(f"shl.{ty}", [form, U32], [form], lambda x, amount: x << min(amount, 64))
        yield assembly(f"clz.{ty}", [form], [U32], lambda x, w=form.width: w - x.bit_length())
        yield assembly(f"popc.{ty}", [form], [U32], int.bit_count)
        yield assembly(f"brev.{ty}", [form], [form], lambda x, w=form.width: int(f"{x:0{w}b}"[::-1], 2))
    for ty, short, form in (("s32", "i", S32), ("u32", "ui", U32)):
        factor = Int(24, form.signed)
        product = lambda x, y, low=factor: low.decode(x) * low.decode(y)
        yield from spellings(f"mul24.lo.{ty}", f"mul24.{short}", [form] * 2, form, product)
        yield assembly(f"mad24.hi.{ty}", [form] * 3, [form], lambda x, y, z, p=product: (p(x, y) >> 16) + z)
        for mode, limit in (("clamp", lambda n: min(n, 32)), ("wrap", lambda n: n & 31)):
            model = lambda x, n, f=form, limit=limit: extract(f, x, 0, limit(n))
            yield from spellings(
                f"szext.{mode}.{ty}", f"{'s' if form.signed else 'z'}ext.{mode}", [form, U32], form, model
            )
    for mode, limit in (("clamp", lambda n: min(n, 32)), ("wrap", lambda n: n & 31)):
        yield from spellings(
            f"bmsk.{mode}.b32", f"bmsk.{mode}", [U32] * 2, U32, lambda s, n, f=limit: ((1 << f(n)) - 1) << f(s)
        )
        yield assembly(f"shf.l.{mode}.b32", [U32] * 3, [U32], lambda x, y, n, f=limit: (y << 32 | x) << f(n) >> 32)
        yield assembly(f"shf.r.{mode}.b32", [U32] * 3, [U32], lambda x, y, n, f=limit: (y << 32 | x) >> f(n))
    yield call("llvm.nvvm.fshl.clamp.i32", [U32] * 3, [U32], lambda x, y, n: (x << 32 | y) << min(n, 32) >> 32)
    rng = random.Random(3)
    searches = [(rng.getrandbits(32), rng.randrange(32), rng.randint(-9, 9)) for _ in range(100)]
    yield from spellings("fns.b32", "fns", [U32, U32, S32], U32, nth_set_bit, more_rows=searches)
    yield assembly("sub.sat.s32", [S32] * 2, [S32], lambda x, y: S32.clamp(x - y))
    yield assembly("mad.hi.sat.s32", [S32] * 3, [S32], lambda x, y, z: S32.clamp((x * y >> 32) + z))
    yield assembly("max.relu.s32", [S32] * 2, [S32], lambda x, y: max(x, y, 0))
    yield assembly("abs.s32", [S32], [S32], abs)
    yield assembly("cnot.b32", [U32], [U32], lambda x: x == 0)
    yield assembly(
        "lop3.b32 $0, $1, $2, $3, (0xF0 & 0xCC | 0xAA) ^ 0xF0;", [U32] * 3, [U32], lambda x, y, z: (x & y | z) ^ x
    )
    chain = "add.cc.u32 $0, $3, $4; madc.hi.cc.u32 $1, $3, $4, $5; addc.u32 $2, 0, 0;"
    yield assembly(
        chain, [U32] * 3, [U32] * 3, lambda x, y, z: (x + y, high := (x * y >> 32) + z + (x + y >> 32), high >> 32)
    )
    chain = "sub.cc.u64 $0, $3, $4; subc.cc.u64 $1, $4, $5; subc.u64 $2, 0, 0;"
    yield assembly(chain, [U64] * 3, [U64] * 3, lambda x, y, z: (x - y, high := y - z - (x < y), high >> 64))


def fields(word: int, form: Int) -> list[int]:
    return [form.decode(word >> shift) for shift in range(0, 32, form.width)]


def permute(low: int, high: int, selector: int) -> int:
    chosen = [(S8.decode((high << 32 | low) >> 8 * (selector >> 4 * i & 7)), selector >> 4 * i & 8) for i in range(4)]
    return sum(U8.encode(byte >> 7 if wants_sign else byte) << 8 * i for i, (byte, wants_sign) in enumerate(chosen))


def video(operation: Model, source: Int, finish: str, x: int, y: int, addend: int) -> int:
    lanes = [operation(*pair) for pair in zip(fields(x, source), fields(y, source), strict=True)]
    if finish == ".add":
        return int(addend + sum(lanes))
    return sum(
        source.encode(source.clamp(lane) if finish else lane) << i * source.width for i, lane in enumerate(lanes)
    )


def bytes_and_halves() -> Iterator[Case]:
    yield from spellings("prmt.b32", "prmt", [U32] * 3, U32, permute)
    # For each mode, the source of the byte `i` when the selector is `s`.
    modes: dict[str, Model] = {
        "f4e": lambda s, i: s + i, "b4e": lambda s, i: (s - i) % 8, "rc8": lambda s, i: s,
        "ecl": max, "ecr": min, "rc16": lambda s, i: 2 * (s % 2) + i % 2,
    }  # fmt: skip
    for mode, source in modes.items():
        model = lambda x, y, s, f=source: permute(x, y, sum(f(s & 3, i) << 4 * i for i in range(4)))
        if mode.endswith("4e"):
            yield from spellings(f"prmt.b32.{mode}", f"prmt.{mode}", [U32] * 3, U32, model)
        else:
            yield call(f"llvm.nvvm.prmt.{mode}", [U32] * 2, [U32], lambda x, s, f=model: f(x, 0, s))
    dot: Model = lambda x, y: sum(map(operator.mul, x, y))
    yield from spellings(
        "dp4a.s32.u32", "idp4a.s.u", [U32] * 3, U32, lambda x, y, z: z + dot(fields(x, S8), fields(y, U8))
    )
    yield assembly("dp2a.hi.u32.s32", [U32] * 3, [U32], lambda x, y, z: z + dot(fields(x, U16), fields(y, S8)[2:]))
    operations: dict[str, Model] = {
        "vadd": operator.add, "vsub": operator.sub, "vabsdiff": lambda x, y: abs(x - y), "vmin": min, "vmax": max,
        "vavrg": lambda x, y: x + y + (x + y >= 0) >> 1,
    }  # fmt: skip
    for name, operation in operations.items():
        for lanes, lane, ty, finish in ((4, S8, "s32", ".sat"), (4, U8, "u32", ""), (2, S16, "s32", ".add")):
            yield assembly(
                f"{name}{lanes}.{ty}.{ty}.{ty}{finish}", [U32] * 3, [U32], partial(video, operation, lane, finish)
            )
    yield assembly("vset4.s32.s32.lt", [U32] * 3, [U32], partial(video, operator.lt, S8, ""))
    yield assembly("max.s16x2", [U32] * 2, [U32], lambda x, y: video(max, S16, "", x, y, 0))


def comparisons() -> Iterator[Case]:
    relations = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
    for name, holds in relations.items():
        ordered = lambda x, y, f=holds: not (math.isnan(x) or math.isnan(y)) and f(x, y)
        yield assembly(f"setp.{name}.f32", [F32] * 2, [BOOL], ordered)
        yield assembly(
            f"set.{name}u.s32.f64", [F64] * 2, [S32], lambda x, y, f=holds: -(math.isnan(x) or math.isnan(y) or f(x, y))
        )
        yield assembly(f"set.{name}.f32.s16", [S16] * 2, [F32], then(holds, float))
    yield assembly("setp.hs.u64", [U64] * 2, [BOOL], operator.ge)
    yield assembly("setp.nan.f16", [F16] * 2, [BOOL], lambda x, y: math.isnan(x) or math.isnan(y))
    yield assembly("setp.gt.ftz.f32", [F32] * 2, [BOOL], lambda x, y: F32.flush(x) > F32.flush(y))
    yield assembly(
        "setp.lt.and.s32 $0|$1, $2, $3, !$4;",
        [S32, S32, BOOL],
        [BOOL] * 2,
        lambda x, y, z: (x < y and not z, x >= y and not z),
    )
    yield assembly("set.gt.f16x2.f16x2", [U32] * 2, [U32], packed(F16, lambda x, y: float(x > y)))
    yield assembly("slct.u32.f32", [U32, U32, F32], [U32], lambda x, y, z: x if z >= 0 else y)


def statements() -> Iterator[Case]:
    yield assembly(
        "{ .reg .b16 a, b; mov.b32 {a, b}, $1; mov.b32 $0, {b, a}; }", [U32], [U32], lambda x: x << 16 | x >> 16
    )
    yield assembly("mov.b32 $0, {0, $1};", [BF16], [F32], float)
    yield assembly("cvt.s8.s32", [S32], [S32], S8.decode)
    yield assembly("fma.rn.f32 $0, $1, 0f40000000, -0.5;", [F32], [F32], lambda x: formats.fma(F32, x, 2.0, -0.5))
    text = "{ .reg .pred p; setp.lt.s32 p, $1, $2; mov.s32 $0, $1; @p add.s32 $0, $0, 5; @!p not.b32 $0, $2; }"
    yield assembly(text, [S32] * 2, [S32], lambda x, y: x + 5 if x < y else ~y)
    text = (
        "{ .reg .pred p; .reg .u32 r<2>; mov.u32 r0, $1; mov.u32 $0, 0; AGAIN: setp.eq.u32 p, r0, 0; @p bra DONE;"
        " and.b32 r1, r0, 1; add.u32 $0, $0, r1; shr.u32 r0, r0, 1; bra AGAIN; DONE: }"
    )
    yield assembly(text, [U32], [U32], int.bit_count)


if __name__ == "__main__":
    groups = (
        rounded_arithmetic,
        other_floats,
        estimates,
        conversions,
        integers,
        bytes_and_halves,
        comparisons,
        statements,
    )
    main([case for group in groups for case in group()])
