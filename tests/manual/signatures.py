"""Turns the ```cpp synopsis blocks of the manual into assertions about the library.

A function must be callable with the parameters shown, with and without those that have a default, and must
return the type shown. A member or an alias must have the type shown. The template parameters get the
values below. A statement that this script does not understand fails to compile.

Usage: signatures.py ROOT OUTPUT DEPFILE
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from extract import write_depfile

BLOCK = re.compile(r"^```cpp synopsis\n(.*?)^```$", re.MULTILINE | re.DOTALL)
STATEMENT = re.compile(r"\s*((?:= \{\}|[^;{}])*)([;{]|\};)")
FUNCTION = re.compile(r"(?:(.*?) )??(operator\(\)|operator ?[^(]+|\w+(?:<[\w, ]+>)?)\((.*)\)( const| &&)?")
SPECIFIERS = re.compile(r"^(?:(?:static|explicit|friend|constexpr|thread_local) )*")

PREAMBLE = """#include <sidh/batch.hpp>
#include <sidh/bigmont.hpp>
#include <sidh/compression.hpp>
#include <sidh/ctidh.hpp>
#include <sidh/params/ctidh_511.hpp>
#include <sidh/params/p182.hpp>
#include <sidh/sqisign.hpp>
int main() {}
namespace sidh::synopsis {
using Set = params::P182;
using Prime = Set::Prime;
using F = Fp2<Prime>;
constexpr unsigned Ell = 3, Degree = 3;
constexpr Party Who = Party::alice;
using Random = SystemRandom;
using Observer = void (*)(const Curve<F>&);
using Work = void (*)();
using Int = int;
using CtidhSet = params::Ctidh511;
using SqisignPrime = primes::Sqisign324;
struct T {};
using P = T;
using Secret = T;
struct Public {};
using Ciphertext = Public;
struct Model { P multiply(P, std::size_t, std::size_t); void step(P, std::size_t, std::span<P>); };
"""


def split(text: str) -> list[str]:
    """At the commas outside angle brackets."""
    parts: list[str] = []
    for piece in filter(None, text.split(",")):
        if parts and parts[-1].count("<") > parts[-1].count(">"):
            parts[-1] += "," + piece
        else:
            parts.append(piece)
    return parts


def last_words(declarations: list[str]) -> list[str]:
    return [declaration.split()[-1] for declaration in declarations]


def calls(statement: str, owner: str) -> Iterator[str]:
    match = FUNCTION.fullmatch(SPECIFIERS.sub("", statement))
    if not match:
        yield f"#error not understood: {statement}"
        return
    result, name, text, qualifier = match.groups()
    callee = name
    if name == owner:
        result = owner
    elif owner and not statement.startswith("friend"):
        callee = (
            f"std::declval<{owner}{qualifier if qualifier == ' &&' else (qualifier or '') + '&'}>().{callee}"
        )
    elif not owner:
        callee = f"sidh::{callee}"
    parameters = [part.partition(" = ")[0] for part in split(text)]
    for count in range(len(parameters) - text.count(" = "), len(parameters) + 1):
        arguments = ", ".join(f"static_cast<decltype({x})&&>({x})" for x in last_words(parameters[:count]))
        wanted = f"std::same_as<{result or name.removeprefix('operator ')}>"
        yield f"static_assert(requires({', '.join(parameters)}) {{ {{ {callee}({arguments}) }} -> {wanted}; }});"


def assertions(statement: str, owner: str) -> Iterator[str]:
    declaration, _, value = statement.partition(" = ")
    name = declaration.split()[-1]
    if statement.startswith(("using ", "class ")):
        yield f"using {name} = {owner}::{name};"
        if value:
            yield f"static_assert(std::same_as<{name}, {value}>);"
    elif "(" in declaration:
        yield from calls(statement, owner)
    else:
        wanted = SPECIFIERS.sub("", declaration).removesuffix(name)
        yield f"static_assert(std::same_as<std::remove_const_t<decltype({owner}::{name})>, {wanted}>);"
        if statement.startswith("static constexpr"):
            yield f"[[maybe_unused]] constexpr auto {name} = {owner}::{name};"


def check(block: str, page: str, first_line: int) -> Iterator[str]:
    """A class becomes a namespace, in which its name and those of its member types stand alone."""
    text = re.sub(r"//.*", "", block)
    owners = [""]
    for match in STATEMENT.finditer(text):
        statement = " ".join(match[1].split()).replace("( ", "(")
        place = f'#line {first_line + text.count(chr(10), 0, match.end())} "{page}"'
        if match[2] == "{":
            spelling = statement.split(maxsplit=1)[1]
            name = spelling.partition("<")[0]
            alias = f"using {name} = {owners[-1] or 'sidh'}::{spelling};"
            yield f"{place}\n{alias if owners[-1] else ''} namespace in_{name} {{ {alias}"
            owners.append(name)
        elif match[2] == "};":
            owners.pop()
            yield "}"
        else:
            yield from (f"{place}\n{line}" for line in assertions(statement, owners[-1]))


def main() -> None:
    root, output, depfile = map(Path, sys.argv[1:])
    pages = sorted(root.glob("docs/*.md"))
    lines: list[str] = []
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for match in BLOCK.finditer(text):
            lines += check(match[1], page.name, text.count("\n", 0, match.start(1)) + 1)
    if not lines:
        sys.exit("signatures.py: the pages have no synopsis")
    output.write_text(PREAMBLE + "\n".join(lines) + "\n}\n", encoding="utf-8")
    write_depfile(depfile, output, [*pages, root / "docs"])


if __name__ == "__main__":
    main()
