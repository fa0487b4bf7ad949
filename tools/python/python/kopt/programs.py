"""Source that compiles for any target or device."""

from __future__ import annotations

import collections
import functools
import html
import os
import re
import threading
import uuid
import weakref
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import DTypeLike

from . import _native, _tools
from ._layout import Layout
from ._native import Module
from .arrays import Array
from .devices import Device, resolve
from .errors import CompileError, UsageError
from .kernels import Kernel

Pass = Callable[[Module], object]
Pipeline = str | Pass | Sequence[str | Pass]

_FILE_NAME = re.compile(r"[^\n{}]+\.(mlir|mlirbc|ll|bc|bundle)")
_ANCHORED = re.compile(r"\s*(?:builtin\.module|any)\s*\((.*)\)\s*", re.DOTALL)


class Source(NamedTuple):
    """MLIR text, LLVM text, LLVM bitcode or a bundle, with the name that messages give it."""

    name: str
    contents: bytes


Input = str | bytes | os.PathLike[str] | Source | Module


def _source(given: Input) -> Source:
    if isinstance(given, Source):
        contents: str | bytes = given.contents
        return Source(given.name, contents.encode() if isinstance(contents, str) else contents)
    if isinstance(given, Module):
        return Source("<module>", given.text(debug_info=True).encode())
    if isinstance(given, os.PathLike) or (isinstance(given, str) and _FILE_NAME.fullmatch(given)):
        return Source(os.fsencode(given).decode(errors="replace"), Path(given).read_bytes())
    if isinstance(given, str | bytes):
        return Source("<string>", given.encode() if isinstance(given, str) else given)
    raise TypeError(f"a source is text, bytes, a path or a kopt.ir.Module, not {type(given).__name__}")


def _steps(pipeline: Pipeline) -> list[str | tuple[str, Pass]]:
    """The steps of `pipeline` on a module, each function with its name."""
    steps: list[str | tuple[str, Pass]] = []
    for step in [pipeline] if isinstance(pipeline, str) or callable(pipeline) else pipeline:
        if isinstance(step, str):
            anchored = _ANCHORED.fullmatch(step)
            text = anchored[1] if anchored else step
            steps += [text] if text.strip() else []
        elif callable(step):
            steps.append((getattr(step, "__name__", type(step).__name__).replace("_", "-"), step))
        else:
            raise TypeError(f"a step of a pipeline is text or a function of a module, not {type(step).__name__}")
    return steps


def _names(names: str | Iterable[str]) -> list[str]:
    return names.split(",") if isinstance(names, str) else list(names)


class CacheStatistics(NamedTuple):
    """How often a compiler's cache has answered in this process, and how often code had to be generated."""

    hits: int
    compiles: int


class Compiler:
    """A compiler and its cache. Threads may share one, and processes its folder. It is pickled as its settings.

    Without `cache_dir` nothing is written to disk. With `isolated`, LLVM runs in a child process, so that not even a
    crash in it, on damaged bitcode say, ends this one.
    """

    def __init__(self, cache_dir: str | os.PathLike[str] | None = None, *, isolated: bool = False) -> None:
        self.cache_dir = None if cache_dir is None else Path(cache_dir).absolute()
        self.isolated = isolated
        if self.cache_dir:
            self.cache_dir.mkdir(parents=True, exist_ok=True)
        self._native = _native.Compiler(self.cache_dir, _tools.script("kopt") if isolated else None)

    @staticmethod
    def default() -> Compiler:
        """That of programs which name none. The variable `KOPT_CACHE_DIR` gives it a folder."""
        folder = os.environ.get("KOPT_CACHE_DIR")
        return _shared_compiler(Path(folder).absolute() if folder else None, False)

    @property
    def statistics(self) -> CacheStatistics:
        """What its cache has done so far."""
        return CacheStatistics(*self._native.statistics())

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared_compiler, (self.cache_dir, self.isolated)


@functools.cache
def _shared_compiler(cache_dir: Path | None, isolated: bool) -> Compiler:
    return Compiler(cache_dir, isolated=isolated)


@dataclass(frozen=True)
class Report:
    """A page that shows what each pass did, and the diagnostics. A notebook displays it."""

    html: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page, which needs no other file."""
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        # In a frame of its own, its style leaves the notebook's alone. The base keeps its links within that frame.
        page = self.html.replace("<title>", '<base href="about:srcdoc"><title>', 1)
        style = "width:100%;height:36em;border:0;resize:vertical"
        return f'<iframe title="kopt report" sandbox style="{style}" srcdoc="{html.escape(page)}"></iframe>'

    def __repr__(self) -> str:
        return f"<kopt.Report of {len(self.html)} characters>"


@dataclass(frozen=True)
class _Request:
    """What the extension is asked to compile."""

    sources: list[Source]
    overlays: list[Source]
    steps: list[str | tuple[str, Pass]]
    kernels: list[str]
    features: list[str]
    subgroup_size: int | None
    heap_size: int | None
    stack_size: int | None
    allow_flushing: bool
    line_tables: bool
    allow_unregistered: bool


class Program:
    """Kernels as source, which is compiled for a target or a device when that is first asked for.

    `sources` are linked in order. Each is MLIR or LLVM text, bitcode, a path, a `Source` or a `kopt.ir.Module`.
    `pipeline` runs before a target's own passes, and `kernels` names functions that are kernels without being marked.
    The other options are those of the tool `kopt`.

    A program pickles with its source and its compiler's settings. Unpickled many times in one process, it is one object
    and is loaded once.
    """

    def __init__(
        self,
        *sources: Input,
        pipeline: Pipeline = (),
        kernels: str | Iterable[str] = (),
        overlays: Iterable[Input] = (),
        features: str | Iterable[str] = (),
        subgroup_size: int | None = None,
        heap_size: int | None = None,
        stack_size: int | None = None,
        allow_flushing: bool = False,
        line_tables: bool = False,
        allow_unregistered: bool = False,
        compiler: Compiler | None = None,
    ) -> None:
        if not sources:
            raise CompileError("a program needs a source")
        request = _Request(
            sources=[*map(_source, sources)],
            overlays=[*map(_source, overlays)],
            steps=_steps(pipeline),
            kernels=_names(kernels),
            features=_names(features),
            subgroup_size=subgroup_size,
            heap_size=heap_size,
            stack_size=stack_size,
            allow_flushing=allow_flushing,
            line_tables=line_tables,
            allow_unregistered=allow_unregistered,
        )
        self._start(uuid.uuid4(), request, compiler)

    def _start(self, identity: uuid.UUID, request: _Request, compiler: Compiler | None) -> None:
        self._identity = identity
        self._request = request
        self._compiler = compiler
        self._modules: dict[Device, _native.Loaded] = {}
        self._kernels: weakref.WeakValueDictionary[tuple[str, Device], Kernel] = weakref.WeakValueDictionary()
        _by_identity[identity] = self

    @property
    def compiler(self) -> Compiler:
        """The compiler that it was given, or else this process's default one."""
        return self._compiler or Compiler.default()

    @overload
    def emit(self, target: str, kind: Literal["asm", "llvm", "mlir"]) -> str: ...
    @overload
    def emit(self, target: str, kind: Literal["code", "bitcode", "bundle"] = "code") -> bytes: ...

    def emit(self, target: str, kind: str = "code") -> str | bytes:
        """Its code for a target such as `"cuda:sm_90"` or `"vulkan"`, in a form that `kopt --emit` knows.

        `"code"` is PTX, SPIR-V or an object file, and `"asm"` the same as text.
        """
        if kind == "mlir":
            return str(self.ir(target))
        code = self.compiler._native.emit(self._request, target, kind)
        return code.decode() if kind in ("asm", "llvm") else code

    def ir(self, target: str | None = None) -> Module:
        """Its IR after its own pipeline, and after that of `target`."""
        return self.compiler._native.read(self._request, target)

    def report(self, target: str | None = None) -> Report:
        """What the passes of `ir(target)` do. An error is shown there, and not raised."""
        return Report(self.compiler._native.report(self._request, target))

    def _load(self, device: Device) -> _native.Loaded:
        if device not in self._modules:
            # Another thread may be first, and all must see the same variables.
            self._modules.setdefault(device, self.compiler._native.load(self._request, device._native))
        return self._modules[device]

    def kernel_names(self, device: Device | str | None = None) -> list[str]:
        """The names of its kernels. This compiles it for `device`, or for the current one."""
        return self._load(resolve(device)).kernel_names()

    def kernel(self, name: str, device: Device | str | None = None) -> Kernel:
        """The kernel that the source calls `name`, on `device` or the current one."""
        key = name, resolve(device)
        return self._kernels.get(key) or self._kernels.setdefault(key, Kernel(self, *key))

    def variable(self, name: str, dtype: DTypeLike = np.uint8, device: Device | str | None = None) -> Array:
        """The memory of the global variable `name`, as an array of one dimension."""
        device = resolve(device)
        memory = self._load(device).variable(name)
        element = np.dtype(dtype)
        if memory.size % element.itemsize:
            raise UsageError(f"the {memory.size} bytes of variable `{name}` are no array of {element}")
        return Array(device, memory, Layout(0, (memory.size // element.itemsize,), (element.itemsize,), element))

    def reset_heap(self, device: Device | str | None = None) -> None:
        """Waits for the device, and frees all that the program's kernels have allocated there."""
        device = resolve(device)
        device.synchronize()
        self._load(device).reset_heap()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._identity, self._request, self._compiler)

    def __repr__(self) -> str:
        return f"<kopt.Program of {', '.join(source.name for source in self._request.sources)}>"


_by_identity: weakref.WeakValueDictionary[uuid.UUID, Program] = weakref.WeakValueDictionary()
# A worker drops a task's objects when the task ends. These stay loaded for its next one.
_recent: collections.deque[Program] = collections.deque(maxlen=32)
_unpickling = threading.Lock()


def _unpickle(identity: uuid.UUID, request: _Request, compiler: Compiler | None) -> Program:
    with _unpickling:
        program = _by_identity.get(identity)
        if program is None:
            program = Program.__new__(Program)
            program._start(identity, request, compiler)
            _recent.append(program)
        return program
