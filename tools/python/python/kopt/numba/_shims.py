"""`float16`, `bfloat16` and the 8-bit floats, which Numba leaves to the toolkit's headers.

For each operation Numba writes a shim in C++, which this module reads and defines in LLVM IR:

    int _ZL6__hadd6__halfS__nbst(__half &retval, __half* a, __half* b) { retval = __hadd(*a, *b); return 0; }

The parameters say the types, and the name of the callee the operation. A pair or a vector is a list of lanes.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..errors import CompileError

_SHIM = re.compile(r"__device__ int\s+(\w+)\(([^)]*)\)\s*\{\s*(?:retval = )?(?:self->|new \(self\) )?(.+?)\(")


@dataclass(frozen=True)
class _Scalar:
    llvm: str
    bits: int
    kind: str
    """`f`, `s`, `u`, `bool`, or the name of an 8-bit float."""


_HALF = _Scalar("half", 16, "f")
_BFLOAT = _Scalar("bfloat", 16, "f")
_FLOAT = _Scalar("float", 32, "f")
_DOUBLE = _Scalar("double", 64, "f")
_INT = _Scalar("i32", 32, "s")
_BYTE = _Scalar("i8", 8, "u")
_TRUTH = _Scalar("i1", 1, "u")
_POINTER = _Scalar("ptr", 64, "u")
_FLOATS = {"__half": _HALF, "__nv_bfloat16": _BFLOAT, "float": _FLOAT, "double": _DOUBLE}
_INTEGER_BITS = {"char": 8, "short": 16, "long": 64}
_SUFFIXES = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64"}

_PTX_ROUNDINGS = {"rz": "rz", "rd": "rm", "ru": "rp"}
_TO_INTEGRAL = {"rn": "roundeven", "rz": "trunc", "rd": "floor", "ru": "ceil"}
_REGISTERS = {"i16": "h", "i32": "r", "i64": "l", "float": "f"}
_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "==": "eq", "!=": "neu"}
_OPERATORS |= {"<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_INTRINSICS = {"abs": "fabs", "fma": "fma", "max": "maximumnum", "min": "minimumnum", "max_nan": "maximum"}
_INTRINSICS |= {"min_nan": "minimum", "trunc": "trunc", "ceil": "ceil", "floor": "floor", "rint": "roundeven"}
_LIBDEVICE = {"sqrt", "rsqrt", "log", "log2", "log10", "exp", "exp2", "exp10", "tanh", "sin", "cos"}
_SHUFFLES = {"": "idx", "_up": "up", "_down": "down", "_xor": "bfly"}
# Which of its arguments' lanes each of these gives.
_PICKS = {"low2": [0], "high2": [1], "lowhigh2": [1, 0], "lows2": [0, 2], "highs2": [1, 3]}


def _c_type(text: str) -> tuple[_Scalar, int]:
    """The scalar and the number of lanes of a C++ type."""
    name = re.sub(r"\b(const|volatile) |_raw$", "", text.strip())
    if name.endswith("*"):
        return _POINTER, 1
    if found := re.fullmatch(r"__nv_fp8(?:x(\d))?_(e\dm\d)", name):
        return _Scalar("i8", 8, found[2]), int(found[1] or 1)
    if found := re.fullmatch(r"(__half|__nv_bfloat16|float|double)([24]?)", name):
        return _FLOATS[found[1]], int(found[2] or 1)
    if name == "bool":
        return _Scalar("i8", 8, "bool"), 1
    # What is left is an integer or an enumeration.
    bits = next((bits for word, bits in _INTEGER_BITS.items() if word in name.split()), 32)
    return _Scalar(f"i{bits}", bits, "u" if name.startswith("unsigned") else "s"), 1


@dataclass(frozen=True)
class _Value:
    scalar: _Scalar
    name: str

    def __str__(self) -> str:
        return f"{self.scalar.llvm} {self.name}"


_Lanes = list[_Value]


class _Body:
    """The instructions of one function, and the operations on values that append to them."""

    def __init__(self, declarations: set[str]) -> None:
        self.lines: list[str] = []
        self._declarations = declarations

    def emit(self, scalar: _Scalar, instruction: str) -> _Value:
        self.lines.append(f"%v{len(self.lines)} = {instruction}")
        return _Value(scalar, f"%v{len(self.lines) - 1}")

    def call(self, scalar: _Scalar, callee: str, *args: _Value) -> _Value:
        self._declarations.add(f"declare {scalar.llvm} @{callee}({', '.join(arg.scalar.llvm for arg in args)})")
        return self.emit(scalar, f"call {scalar.llvm} @{callee}({', '.join(map(str, args))})")

    def intrinsic(self, name: str, *args: _Value) -> _Value:
        return self.call(args[0].scalar, f"llvm.{name}.{_SUFFIXES[args[0].scalar.llvm]}", *args)

    def cast(self, opcode: str, value: _Value, to: _Scalar) -> _Value:
        return self.emit(to, f"{opcode} {value} to {to.llvm}")

    def select(self, condition: _Value, then: _Value, otherwise: _Value) -> _Value:
        return self.emit(then.scalar, f"select {condition}, {then}, {otherwise}")

    def compare(self, predicate: str, value: _Value, other: str) -> _Value:
        return self.emit(_TRUTH, f"fcmp {predicate} {value}, {other}")

    def _lane(self, pointer: str, scalar: _Scalar, lane: int) -> str:
        return f"{self.emit(_POINTER, f'getelementptr {scalar.llvm}, ptr {pointer}, i64 {lane}')}"

    def load(self, pointer: str, scalar: _Scalar, lanes: int, how: str = "") -> _Lanes:
        return [self.emit(scalar, f"load {how}{scalar.llvm}, {self._lane(pointer, scalar, n)}") for n in range(lanes)]

    def store(self, pointer: str, values: _Lanes, how: str = "") -> None:
        for lane, value in enumerate(values):
            place = self._lane(pointer, value.scalar, lane)
            self.lines.append(f"store {how}{value}, {place}")

    def convert(self, value: _Value, to: _Scalar, rounding: str | None = None) -> _Value:
        """As C++ does with CUDA's types: to the nearest float, or toward zero and saturating to an integer."""
        source = value.scalar
        if source == to:
            return value
        if source.kind == "e8m0":
            return self.convert(self.call(_FLOAT, "kopt_decode_e8m0", value), to)
        if source.kind.startswith("e"):
            return self.convert(self.call(_FLOAT, "kopt_decode_fp8", value, _int(source.kind == "e5m2")), to)
        if to.kind.startswith("e"):
            callee, how = ("e8m0", 2) if to.kind == "e8m0" else ("fp8", to.kind == "e5m2")
            return self.call(to, f"kopt_encode_{callee}", self.convert(value, _DOUBLE), _int(1), _int(how))
        if to.kind != "f":
            return self._to_integer(value, to, rounding or "rz")
        if rounding in _PTX_ROUNDINGS:
            form = f"cvt.{_PTX_ROUNDINGS[rounding]}.{_SUFFIXES[to.llvm]}.{source.kind}{source.bits}"
            bits = self.emit(_bits(to), f'call i16 asm "{form} $0, $1;", "=h,{_REGISTERS[source.llvm]}"({value})')
            return self.cast("bitcast", bits, to)
        if source.kind != "f":
            return self.cast("sitofp" if source.kind == "s" else "uitofp", value, to)
        if source.bits == to.bits:
            return self.convert(self.convert(value, _FLOAT), to)
        return self.cast("fpext" if source.bits < to.bits else "fptrunc", value, to)

    def _to_integer(self, value: _Value, to: _Scalar, rounding: str) -> _Value:
        if value.scalar == _TRUTH:
            return self.cast("zext", value, to)
        wide = self.convert(value, _FLOAT)
        if to.kind == "bool":
            return self.cast("zext", self.compare("une", wide, "0.0"), to)
        result = self.call(to, f"llvm.fpto{to.kind}i.sat.{to.llvm}.f32", self.intrinsic(_TO_INTEGRAL[rounding], wide))
        if to.bits < 64:
            return result
        return self.select(self.compare("uno", wide, "0.0"), _Value(to, str(-1 << 63)), result)

    def apply(self, operation: str, *args: _Value) -> _Value | None:
        """One lane of the operation that CUDA calls `__h` and this name, if there is one."""
        first = args[0]
        scalar = first.scalar
        zero = _Value(scalar, "0.0")
        plain, _, variant = operation.partition("_")
        if operation in _INTRINSICS:
            return self.intrinsic(_INTRINSICS[operation], *args)
        if variant in ("sat", "relu") and (exact := self.apply(plain, *args)):
            if variant == "relu":
                return self.intrinsic("maximum", exact, zero)
            return self.intrinsic("minimumnum", self.intrinsic("maximumnum", exact, zero), _Value(scalar, "1.0"))
        if plain in ("add", "sub", "mul", "div"):
            return self.emit(scalar, f"f{plain} {first}, {args[1].name}")
        if found := re.fullmatch(r"b?(eq|ne|l[te]|g[te])(u?)", plain):
            return self.compare((found[2] or "o") + found[1], first, args[1].name)
        if plain in _LIBDEVICE:
            return self.convert(self.call(_FLOAT, f"__nv_{plain}f", self.convert(first, _FLOAT)), scalar)
        if plain == "isinf":
            above, below = (self.compare("oeq", first, f"0x{sign}FF0000000000000") for sign in "7F")
            return self.select(above, _int(1), self.select(below, _int(-1), _int(0)))
        if plain == "isnan":
            return self.compare("uno", first, "0.0")
        if plain == "rcp":
            return self.emit(scalar, f"fdiv {scalar.llvm} 1.0, {first.name}")
        return self.emit(scalar, f"fneg {first}") if plain == "neg" else None

    def shuffle(self, mode: str, mask: _Value, value: _Value, lane: _Value, width: _Value) -> _Value:
        segments = self.emit(_INT, f"shl {self.emit(_INT, f'sub i32 32, {width.name}')}, 8")
        clamp = self.emit(_INT, f"or {segments}, {0 if mode == 'up' else 31}")
        word = self.cast("zext", self.cast("bitcast", value, _bits(value.scalar)), _INT)
        moved = self.call(_INT, f"llvm.nvvm.shfl.sync.{mode}.i32", mask, word, lane, clamp)
        return self.cast("bitcast", self.cast("trunc", moved, _bits(value.scalar)), value.scalar)


def _int(number: int) -> _Value:
    return _Value(_INT, str(int(number)))


def _bits(scalar: _Scalar) -> _Scalar:
    return _Scalar(f"i{scalar.bits}", scalar.bits, "u")


def _access(body: _Body, callee: str, args: list[_Lanes], scalar: _Scalar, lanes: int) -> _Lanes:
    """The functions whose first argument is a pointer. Their cache hints are dropped."""
    pointer = args[0][0].name
    if callee == "atomicAdd":
        places = [body._lane(pointer, scalar, lane) for lane in range(lanes)]
        return [
            body.emit(scalar, f"atomicrmw fadd {it}, {value} monotonic")
            for it, value in zip(places, args[1], strict=True)
        ]
    how = "volatile " if callee in ("__ldcv", "__stwt") else ""
    if callee.startswith("__ld"):
        return body.load(pointer, scalar, lanes, how)
    body.store(pointer, args[1], how)
    return []


def _arithmetic(body: _Body, callee: str, args: list[_Lanes], scalar: _Scalar, lanes: int) -> _Lanes | None:
    """The operators, and the functions that work lane by lane."""
    if callee.startswith("operator"):
        sign = callee.removeprefix("operator")
        if len(args) == 1:
            return {"+": args[0], "-": _arithmetic(body, "__hneg", args, scalar, lanes)}.get(sign)
        operation = _OPERATORS.get(sign) or _OPERATORS.get(sign.removesuffix("="), "")
    elif found := re.fullmatch(r"_*h(2?)(\w+)", callee):
        operation = found[2].replace("2", "", 1) if len(args[0]) == 2 and not found[1] else found[2]
    else:
        return None
    if operation == "cmadd":
        (a, b), (c, d), (real, imaginary) = args
        real = body.intrinsic("fma", body.emit(scalar, f"fneg {b}"), d, body.intrinsic("fma", a, c, real))
        return [real, body.intrinsic("fma", b, c, body.intrinsic("fma", a, d, imaginary))]
    results = [body.apply(operation, *lane) for lane in zip(*args, strict=True)]
    values = [value for value in results if value]
    if not values:
        return None
    if operation.endswith("_mask"):
        return [body.cast("sext", value, _bits(_HALF)) for value in values]
    if len(values) > lanes:
        values = [body.emit(_TRUTH, f"and {values[0]}, {values[1].name}")]
    return [body.convert(value, scalar) for value in values]


def _result(body: _Body, callee: str, args: list[_Lanes], scalar: _Scalar, lanes: int) -> _Lanes:
    if args[0][0].scalar == _POINTER:
        return _access(body, callee, args, scalar, lanes)
    if found := re.fullmatch(r"__shfl(\w*)_sync", callee):
        (mask,), values, (lane,), (width,) = args
        return [body.shuffle(_SHUFFLES[found[1]], mask, value, lane, width) for value in values]
    if found := re.fullmatch(r"__nv_cvt_\w+_to_(fp8|e8m0)(?:x2)?", callee):
        values, (saturates,), (how,) = args
        return [body.call(_BYTE, f"kopt_encode_{found[1]}", body.convert(it, _DOUBLE), saturates, how) for it in values]
    if callee == "__nv_cvt_e8m0_to_bf16raw":
        return [body.convert(_Value(_Scalar("i8", 8, "e8m0"), args[0][0].name), scalar)]
    if "_as_" in callee:
        return [body.cast("bitcast", args[0][0], scalar)]
    is_conversion = (
        re.fullmatch(r"operator [\w ]+|__half|__nv_\w+|make_\w+|__\w+2[a-z]\w*", callee) and callee != "__h2div"
    )
    if not is_conversion:
        if results := _arithmetic(body, callee, args, scalar, lanes):
            return results
        raise CompileError(f"kopt does not know `{callee}` of CUDA's headers")
    values = [value for arg in args for value in arg]
    picks = next((picks for name, picks in _PICKS.items() if callee.startswith(f"__{name}")), range(len(values)))
    rounding = re.search(r"_(r[nzdu])$", callee)
    converted = [body.convert(values[pick], scalar, rounding[1] if rounding else None) for pick in picks]
    return converted * (lanes // len(converted))


def _define(name: str, parameters: str, callee: str, declarations: set[str]) -> str:
    body = _Body(declarations)
    # Each is a pointer or a reference. A constructor's result is `self`, and any other's comes first.
    declared = [re.fullmatch(r"(.*)[*&]\s*(\w+)", it.strip()) for it in parameters.split(",")]
    types = {f"%{found[2]}": _c_type(found[1]) for found in declared if found}
    result = "%retval" if "%retval" in types else "%self"
    args = [body.load(pointer, *types[pointer]) for pointer in types if pointer not in (result, "%ignore")]
    body.store(result, _result(body, callee, args, *types[result]) if args else [])
    header = f"define i32 @{name}({', '.join(f'ptr {pointer}' for pointer in types)}) {{"
    return "\n  ".join([header, *body.lines, "ret i32 0"]) + "\n}\n"


def define(source: str, names: set[str]) -> str | None:
    """The module that defines the shims of the C++ `source` that are among `names`, if there are any."""
    declarations: set[str] = set()
    shims = {name: (parameters, callee) for name, parameters, callee in _SHIM.findall(source) if name in names}
    functions = [_define(name, *shims[name], declarations) for name in sorted(shims)]
    return (
        "\n".join(['target triple = "nvptx64-nvidia-cuda"', *functions, *sorted(declarations), ""]) if shims else None
    )
