#!/usr/bin/env python3
"""Times kopt-lsp from a keystroke in a large file to its diagnostics and the answer to one request.

Lines are typed one character at a time at seeded places, so most edits leave a syntax error. Some open a region
and leave its brace missing, which makes the server read the file twice. It exits with 1 if the 95th percentile of
any row is above --limit.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from workloads import WORKLOADS

URI = "file:///large.mlir"
TYPED = ("%new = arith.addi %row, %n : index", "scf.if %v2 {")
REQUESTS = ("completion", "hover", "definition", "references", "documentSymbol")
FULL_SIZE = 150_000


class Server:
    def __init__(self, program: str, counts_cpu: bool) -> None:
        self.counts_cpu = counts_cpu
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.version = 0
        self.send("initialize", {"capabilities": {}}, is_request=True)
        self.receive()
        self.send("initialized", {})

    def milliseconds(self) -> float:
        """The time now, or the processor time that all the server's threads have used."""
        if not self.counts_cpu:
            return time.perf_counter() * 1e3
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6

    def send(self, method: str, params: object, is_request: bool = False) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | ({"id": 1} if is_request else {}))
        assert self.process.stdin
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().partition(b":")[2])
        self.process.stdout.readline()
        message = json.loads(self.process.stdout.read(length))
        assert "error" not in message, message
        return message

    def edit(self, start: tuple[int, int], end: tuple[int, int], text: str) -> int:
        """Makes an edit, and returns the number of errors after it."""
        self.version += 1
        change = {"range": {"start": position(*start), "end": position(*end)}, "text": text}
        document = {"uri": URI, "version": self.version}
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
        return len(self.receive()["params"]["diagnostics"])

    def ask(self, method: str, line: int, column: int) -> None:
        context = {"includeDeclaration": True, "triggerKind": 1}
        params = {"textDocument": {"uri": URI}, "position": position(line, column), "context": context}
        self.send(f"textDocument/{method}", params, is_request=True)
        self.receive()


def position(line: int, column: int) -> dict[str, int]:
    return {"line": line, "character": column}


def measure(server: Server, text: str, lines: int, seed: int) -> dict[str, list[float]]:
    """The milliseconds of each keystroke, by what was waited for."""
    item = {"uri": URI, "languageId": "mlir", "version": 0, "text": text}
    server.send("textDocument/didOpen", {"textDocument": item})
    assert not server.receive()["params"]["diagnostics"]
    rows = text.splitlines()
    places = [number for number, row in enumerate(rows) if "arith.muli" in row]
    times = defaultdict(list)
    requests = cycle(REQUESTS)
    for line, typed in zip(random.Random(seed).sample(places, lines), cycle(TYPED)):
        indent = len(rows[line]) - len(rows[line].lstrip())
        server.edit((line, 0), (line, 0), " " * indent + "\n")
        errors = 0
        for column, (character, request) in enumerate(zip(typed, requests, strict=False), indent):
            start = server.milliseconds()
            errors += server.edit((line, column), (line, column), character)
            times["diagnostics"].append(server.milliseconds() - start)
            server.ask(request, line, column + 1)
            times[f"and {request}"].append(server.milliseconds() - start)
        assert errors and not server.edit((line, 0), (line + 1, 0), "")
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--server", default="target/release/kopt-lsp")
    parser.add_argument("--ops", type=int, default=10_000)
    parser.add_argument("--lines", type=int, default=10, help="how many are typed into each file")
    parser.add_argument("--limit", type=float, default=50, metavar="MS")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cpu", action="store_true", help="count the server's processor time, for a busy machine")
    options = parser.parse_args()
    server = Server(options.server, options.cpu)
    worst = 0.0
    print(f"{'file':<22}{'waiting for':<22}{'median ms':>10}{'95% ms':>10}{'worst ms':>10}")
    for name, title in (("round-trip", "many functions"), ("canon-huge", "one function")):
        workload = next(workload for workload in WORKLOADS if workload.name == name)
        text, ops = workload.generate(options.seed, options.ops / FULL_SIZE)
        for row, times in measure(server, text, options.lines, options.seed).items():
            high = quantiles(times, n=20, method="inclusive")[-1]
            worst = max(worst, high)
            print(f"{f'{title}, {ops}':<22}{row:<22}{median(times):>10.1f}{high:>10.1f}{max(times):>10.1f}")
    server.process.kill()
    return int(worst > options.limit)


if __name__ == "__main__":
    sys.exit(main())
