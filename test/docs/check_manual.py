"""Runs what the manual shows, from the root of the repository.

- In a `console` block, each `$ command` is run and must print the lines below it; `...` stands for any lines.
  A block that starts with clang is run only with `--clang`.
- An `mlir` block must parse and verify, unless it is marked `mlir,ignore`.
- A block after `<!-- from PATH -->` must be an excerpt of that file.
- A relative link must lead to a file, and to a heading in it if it names one.

Rust blocks are run by `cargo test`.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"(?:<!-- from (\S+) -->\n)?^```([\w,]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^)#:\s]*)(?:#([^)]*))?\)")
# Their examples are single ops, whose operands are not defined.
GENERATED = {"ops.md", "passes.md"}
# Its commands need the crate that it makes; follow_guide.py runs them.
GUIDE = "writing-a-dialect.md"


def run(command: str, folder: Path, text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        input=text,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )


def check_session(session: str, folder: Path) -> Iterator[str]:
    for step in re.split(r"^\$ ", session.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *wanted = step.splitlines()
        pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in wanted)
        printed = run(command, folder).stdout
        if not re.fullmatch(pattern, printed):
            yield f"`{command}` printed:\n{printed}"


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def check_page(page: Path, root: Path, folder: Path) -> Iterator[str]:
    text = page.read_text()
    for link, anchor in LINK.findall(BLOCK.sub("", text)):
        target = page.parent / link if link else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"the link to {link}#{anchor} is broken"
    for source, language, body in BLOCK.findall(text):
        if source:
            if body not in (root / source).read_text():
                yield f"this is not in {source}:\n{body}"
        elif page.name == GUIDE:
            continue
        elif language == "console" and ("--clang" in sys.argv or not body.startswith("$ clang")):
            yield from check_session(body, folder)
        elif language == "mlir" and page.name not in GENERATED:
            done = run("kopt", folder, body)
            if done.returncode:
                yield f"an example is refused:\n{done.stdout}"


def main() -> int:
    root = Path(sys.argv[1])
    pages = [root / "README.md", *sorted(root.glob("docs/*.md"))]
    # Commands run where they can read the examples and tests, and leave no file in the repository.
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("examples", "test"):
            Path(scratch, name).symlink_to(root / name)
        problems = [f"{page.name}: {text}" for page in pages for text in check_page(page, root, Path(scratch))]
    print("\n".join(problems))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
