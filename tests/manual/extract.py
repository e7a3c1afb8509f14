"""Turns the ```cpp blocks of the README and the manual into one program that runs them all.

A block that defines `int main()` is a program, and must return 0. Any other block is a run of
statements that may use the names of the earlier ones on its page.

Usage: extract.py ROOT OUTPUT DEPFILE
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^ *```(?:cpp|c\+\+)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^ *#include.*$", re.MULTILINE)


def blocks(page: Path) -> Iterator[str]:
    """Each begins with a #line, so that the compiler reports the place on the page."""
    text = page.read_text(encoding="utf-8")
    for match in BLOCK.finditer(text):
        line = text.count("\n", 0, match.start(1)) + 1
        yield f'#line {line} "{page.name}"\n{match[1]}'


def functions(page: Path) -> Iterator[str]:
    """Each defines `int run()`."""
    statements = []
    for block in (INCLUDE.sub("", block) for block in blocks(page)):
        if "int main()" in block:
            body, _, rest = block.replace("int main()", "int run()").rpartition("}")
            yield body + "return 0; }" + rest
        else:
            statements.append("{\n" + block)
    if statements:
        yield "int run() {\n" + "".join(statements) + "}" * len(statements) + "\nreturn 0; }\n"


def program(pages: list[Path]) -> str:
    found = (line.strip() for page in pages for block in blocks(page) for line in INCLUDE.findall(block))
    # A generated header is found by its name alone.
    includes = dict.fromkeys(re.sub(r'include "[^"]*/', 'include "', line) for line in found)
    parts = [(page.name, function) for page in pages for function in functions(page)]
    if not parts:
        sys.exit("extract.py: the pages have no C++ blocks")
    return "\n".join(
        [
            "#undef NDEBUG",
            "#include <cstdio>",
            *includes,
            *(f"namespace part{k} {{\n{function}}}" for k, (_, function) in enumerate(parts)),
            "int main() {",
            *(
                f'if (part{k}::run() != 0) return std::puts("{name} failed"), 1;'
                for k, (name, _) in enumerate(parts)
            ),
            "}\n",
        ]
    )


def write_depfile(depfile: Path, output: Path, inputs: list[Path]) -> None:
    """With a folder among the inputs, a new page in it is noticed."""
    names = " ".join(str(path).replace(" ", r"\ ") for path in inputs)
    depfile.write_text(f"{output}: {names}\n", encoding="utf-8")


def main() -> None:
    root, output, depfile = map(Path, sys.argv[1:])
    pages = [*sorted(root.glob("*.md")), *sorted(root.glob("docs/*.md"))]
    output.write_text(program(pages), encoding="utf-8")
    write_depfile(depfile, output, [*pages, root / "docs"])


if __name__ == "__main__":
    main()
