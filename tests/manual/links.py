"""Checks that each link of the given pages leads to a file, and to a heading in it if it names one.

Usage: links.py PAGE...
"""

import re
import sys
from pathlib import Path

CODE = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)


def prose(page: Path) -> str:
    return CODE.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page: Path, link: str) -> bool:
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def main() -> None:
    dead = [
        f"{page}: dead link to {link}"
        for page in map(Path, sys.argv[1:])
        # Brackets that hold a word, which those of [k](P + Q) do not.
        for link in re.findall(r"\[[^]]{2,}\]\(([^ )]+)\)", prose(page))
        if not leads_somewhere(page, link)
    ]
    if dead:
        sys.exit("\n".join(dead))


if __name__ == "__main__":
    main()
