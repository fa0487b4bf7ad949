"""Reading, walking, building and rewriting IR.

Types are their text, such as `"f32"`. A pass is a function that changes the `Module` that it is given; it can stand
wherever a pipeline is taken, in a list with the text of kopt's own passes.

    def drop_barriers(module):
        for barrier in module.walk("gpu.barrier"):
            barrier.erase()

    module.run(["inline", drop_barriers, "func.func(cse)"])
"""

from __future__ import annotations

import inspect
import re
import struct
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from . import _native
from ._native import Block, Module, Operation, Region, Value
from .errors import UsageError
from .programs import Input, Pass, Pipeline, Program

__all__ = [
    "Attribute",
    "Attributes",
    "Block",
    "Builder",
    "Module",
    "Operation",
    "Pass",
    "Pipeline",
    "Region",
    "Value",
    "parse",
]


def parse(*sources: Input, kernels: str | Iterable[str] = (), allow_unregistered: bool = False) -> Module:
    """Reads, verifies and links MLIR or LLVM IR, as `kopt.Program` takes them. Without any, the module is empty."""
    return Program(*(sources or ["module {}"]), kernels=kernels, allow_unregistered=allow_unregistered).ir()


def _unpickle(text: str) -> Module:
    return parse(text, allow_unregistered=True)


@dataclass(frozen=True, init=False)
class Attribute:
    """A constant, made from its text, as in `Attribute("2.0 : f32")`."""

    text: str
    type: str | None = field(compare=False, repr=False)
    value: Any = field(compare=False, repr=False)
    """A number, a truth value, a list or a dictionary; the text of a string, a symbol or a type; or else `None`."""

    def __init__(self, text: str) -> None:
        self._fill(*_native.read_attribute(text))

    def _fill(self, text: str, type: str | None, value: Any) -> Self:
        vars(self).update(text=text, type=type, value=value)
        return self

    def __str__(self) -> str:
        return self.text


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\\x00-\x1f\x7f]', lambda found: f"\\{ord(found[0]):02X}", text) + '"'


def _attribute_text(value: object) -> str:
    match value:
        case Attribute():
            return value.text
        case bool():
            return str(value).lower()
        case int():
            return f"{value} : i64"
        case float():
            return f"0x{struct.pack('>d', value).hex()} : f64"
        case str():
            return _quoted(value)
        case Mapping():
            return "{" + ", ".join(f"{_quoted(key)} = {_attribute_text(entry)}" for key, entry in value.items()) + "}"
        case list() | tuple():
            return f"[{', '.join(map(_attribute_text, value))}]"
    raise TypeError(f"a {type(value).__name__} is no attribute")


class Attributes(MutableMapping[str, Any]):
    """The properties and other attributes of an op. It gives `Attribute`s.

    It also takes truth values, integers (`i64`), floats (`f64`), strings, and lists and dictionaries of those.
    """

    def __init__(self, op: Operation) -> None:
        self._op = op

    def __getitem__(self, name: str) -> Attribute:
        described = self._op._attribute(name)
        if described is None:
            raise KeyError(name)
        return object.__new__(Attribute)._fill(*described)

    def __setitem__(self, name: str, value: object) -> None:
        self._op._set_attribute(name, _attribute_text(value))

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._op._set_attribute(name, None)

    def __iter__(self) -> Iterator[str]:
        return iter(self._op._attribute_names())

    def __len__(self) -> int:
        return len(self._op._attribute_names())

    def __repr__(self) -> str:
        return repr(dict(self))


class Builder:
    """Inserts ops at one point, each after the last.

    Next to an op, new ops get its location. At the end of a block they get that of the Python line that builds them.
    """

    def __init__(self, block: Block, before: Operation | None = None, like: Operation | None = None) -> None:
        self._block = block
        self._before = before
        self._like = like

    @classmethod
    def at_end(cls, block: Block) -> Self:
        """At the end of `block`."""
        return cls(block)

    @classmethod
    def before(cls, op: Operation) -> Self:
        """Just before `op`."""
        return cls(_block_of(op), op, op)

    @classmethod
    def after(cls, op: Operation) -> Self:
        """Just after `op`."""
        return cls(_block_of(op), op.next, op)

    def insert(self, text: str, /, **names: Value | Block) -> Operation:
        """Inserts the ops of `text`, and gives the last. There, `%x` or `^x` is the value or block that is given as `x`.

        builder.insert("arith.addf %x, %x : f32", x=value).result
        """
        ops = self._block._insert(self._before, text, names, self._like or _caller())
        if not ops:
            raise UsageError("the text has no op")
        return ops[-1]

    def create(
        self,
        name: str,
        operands: Sequence[Value] = (),
        results: Sequence[str] = (),
        attributes: Mapping[str, object] | None = None,
        *,
        successors: Sequence[Block] = (),
        regions: int = 0,
    ) -> Operation:
        """Inserts an op from its parts, as the generic form has them. Its regions are empty."""
        values = {f"operand{index}": value for index, value in enumerate(operands)}
        blocks = {f"successor{index}": block for index, block in enumerate(successors)}
        text = f"{_quoted(name)}({', '.join(f'%{key}' for key in values)})"
        text += f"[{', '.join(f'^{key}' for key in blocks)}]" if blocks else ""
        text += f" ({', '.join(['{}'] * regions)})" if regions else ""
        text += f" {_attribute_text(attributes or {})}"
        text += f" : ({', '.join(value.type for value in operands)})"
        text += f" -> ({results if isinstance(results, str) else ', '.join(results)})"
        return self.insert(text, **values, **blocks)


def _block_of(op: Operation) -> Block:
    if op.block is None:
        raise UsageError("nothing can stand next to the module itself")
    return op.block


def _caller() -> tuple[str, int]:
    frame = inspect.currentframe()
    while frame and frame.f_globals is globals():
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)
