"""Exceptions and warnings, with the source stacks that they name."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

# How the runtime writes a frame into the text of a fault.
_FRAME = re.compile(r"^ +in (?:(.+?) at )?(.+?):(\d+)(?::(\d+))?$", re.MULTILINE)


@dataclass(frozen=True)
class Frame:
    """A place in the user's source. What is unknown is empty or 0."""

    function: str
    file: str
    line: int
    column: int


@dataclass(frozen=True)
class Diagnostic:
    """One message of the compiler or the runtime."""

    severity: str
    """`"error"`, `"warning"`, `"remark"` or `"note"`."""
    message: str
    frames: tuple[Frame, ...]
    """The source stack, innermost frame first."""
    code: str | None = None
    """A stable name for the kind of problem, or the kind of a kernel's exception."""
    notes: tuple[Diagnostic, ...] = ()
    help: str | None = None

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        message = fields["message"]
        frames = [Frame(**frame) for frame in fields["frames"]] or [
            Frame(function, file, int(line), int(column or 0))
            for function, file, line, column in _FRAME.findall(message)
        ]
        notes = tuple(map(cls._from_fields, fields["notes"]))
        return cls(fields["severity"], message, tuple(frames), fields["code"], notes, fields["help"])


class _Diagnosed(Exception):
    diagnostics: tuple[Diagnostic, ...]
    """All messages, with the warnings and remarks that came before an error."""

    def __init__(self, text: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(text)
        self.diagnostics = tuple(diagnostics)

    @classmethod
    def _from_json(cls, text: str, messages: str) -> Self:
        return cls(text, [Diagnostic._from_fields(fields) for fields in json.loads(messages)])

    @property
    def frames(self) -> tuple[Frame, ...]:
        """The source stack of the first error, or of the warning, innermost frame first."""
        errors = [it for it in self.diagnostics if it.severity == "error"] or self.diagnostics
        return errors[0].frames if errors else ()


class Error(_Diagnosed):
    """The base of kopt's exceptions. Its text is what the command-line tools would print."""


class CompileError(Error):
    """The input is refused."""


class UsageError(Error, ValueError):
    """A call cannot be carried out: its arguments do not fit a kernel, a device or the IR."""


class StaleHandleError(Error, ReferenceError):
    """A handle refers to IR that has been erased or replaced."""


class DeviceError(Error):
    """There is no such device, or it lacks something that is needed."""


class KernelError(Error):
    """A kernel has raised an exception."""


class FaultError(Error):
    """A kernel has done something that has no meaning: on `interp`, a race or an access out of bounds, for one."""


class CompileWarning(_Diagnosed, UserWarning):
    """A warning of the compiler. It is issued at the line of the kernel's source."""


def _warn(text: str, messages: str) -> None:
    warning = CompileWarning._from_json(text.rstrip(), messages)
    if warning.frames:
        warnings.warn_explicit(warning, CompileWarning, warning.frames[0].file, warning.frames[0].line)
    else:
        warnings.warn(warning, stacklevel=3)
