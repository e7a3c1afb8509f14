"""Runs the ```sh and ```console blocks of the given pages, in the current folder, which must be a checkout.

Each page is one shell session. In a console block, a line that begins with `$ ` is a command, and the lines
after it are what it prints. The commands find the page's C++ in PAGE.cpp, and the README's in app.cpp.

Usage: commands.py [--without PATTERN] PAGE...
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from extract import INCLUDE, blocks

BLOCK = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
# CONTRIBUTING.md says what runs each of these.
OTHER_KINDS = {"cpp", "cpp synopsis", "python", "gp", "sage", "meson", "ini", "cmake"}
INSTALLED = 'sidh-tool() { ./run tool "$@"; }'


def program(page: Path) -> str:
    """As a reader makes it: the includes at the top, and the rest in main."""
    text = "".join(blocks(page))
    if "int main()" in text:
        return text
    return "\n".join([*INCLUDE.findall(text), "int main() {", INCLUDE.sub("", text), "}\n"])


def commands(page: Path) -> Iterator[str]:
    for kind, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if kind == "sh":
            # The shell would go on after a failure on the left of &&.
            yield from text.replace("\\\n", "").replace(" && ", "\n").splitlines()
        elif kind == "console":
            for command, printed in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                yield f"{{ {command}\n}} >printed\ndiff printed - <<'END'\n{printed}END"
        elif kind not in OTHER_KINDS:
            sys.exit(f"{page}: nothing runs a block of the kind '{kind}'")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--without", type=re.compile, help="leave out the commands that match")
    parser.add_argument("pages", type=Path, nargs="+")
    arguments = parser.parse_args()
    Path("app.cpp").write_text(program(Path("README.md")), encoding="utf-8")
    for page in arguments.pages:
        Path(f"{page.stem}.cpp").write_text(program(page), encoding="utf-8")
        chosen = (
            line for line in commands(page) if not (arguments.without and arguments.without.search(line))
        )
        script = "\n".join([INSTALLED, *chosen])
        if subprocess.run(["bash", "-exo", "pipefail", "-c", script], check=False).returncode != 0:
            sys.exit(f"{page}: a command failed")


if __name__ == "__main__":
    main()
