"""Follows the guide to writing a dialect, in an empty folder outside the checkout.

- A block after a paragraph that ends in `PATH`: is that file.
- An `sh` block must succeed, and a `console` block must print what it shows.
- Each rule in the table of mistakes, put in place of the rule of its name, must fail with its message.

Nothing is added but the checkout's lock file and build folder, which save time. Last, the crate's language server
must know the crate's op.
"""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from check_manual import GUIDE, check_session, run

BLOCK = re.compile(r"(?:`([^`\s]+)`:\n\n)?^```([\w,]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
MISTAKE = re.compile(r"^\| `((\w+): .*;)` \| `` (.*) `` \|$", re.MULTILINE)


def follow(guide: str, root: Path, folder: Path) -> Iterator[str]:
    for path, language, body in BLOCK.findall(guide):
        if path:
            (folder / path).write_text(body)
        elif language == "console":
            yield from check_session(body, folder)
        else:
            assert language == "sh", body
            done = run(f"set -e\n{body}pwd", folder)
            if done.returncode or "warning:" in done.stdout:
                yield f"this failed or warned:\n{body}{done.stdout}"
                return
            folder = Path(done.stdout.splitlines()[-1])
            if not (folder / "target").exists():
                shutil.copy(root / "Cargo.lock", folder)
                (folder / "target").symlink_to(os.environ["CARGO_TARGET_DIR"])
    yield from check_server(folder)
    yield from check_mistakes(guide, folder)


def check_server(crate: Path) -> Iterator[str]:
    document = {"uri": "file:///a.mlir", "languageId": "mlir", "version": 0}
    document["text"] = (crate / "distance.mlir").read_text()
    hover = {"textDocument": document, "position": {"line": 4, "character": 14}}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "initialized", "params": {}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {"id": 2, "method": "textDocument/hover", "params": hover},
    ]
    bodies = [json.dumps(message) for message in messages]
    said = run("target/debug/toy-lsp", crate, "".join(f"Content-Length: {len(it)}\r\n\r\n{it}" for it in bodies)).stdout
    if '"diagnostics":[]' not in said or "The distance between" not in said:
        yield f"the language server said:\n{said}"


def check_mistakes(guide: str, crate: Path) -> Iterator[str]:
    file = crate / "src/rules.rs"
    right = file.read_text()
    mistakes = MISTAKE.findall(guide)
    assert mistakes
    for rule, name, message in mistakes:
        file.write_text(re.sub(rf"\b{name}: .*;", rule, right))
        done = run("cargo test --lib", crate)
        if not done.returncode or message not in done.stdout:
            yield f"`{rule}` gave:\n{done.stdout}"


def main() -> int:
    root = Path(__file__).resolve().parents[2]
    os.environ["KOPT"] = str(root)
    with tempfile.TemporaryDirectory() as scratch:
        problems = list(follow((root / "docs" / GUIDE).read_text(), root, Path(scratch)))
    print("\n".join(problems) or "The guide works as it is written")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
