"""The files of tests/vectors."""

from pathlib import Path


def records(name):
    text = (Path(__file__).parent.parent / "vectors" / f"{name}.rsp").read_text()
    blocks = [block.splitlines() for block in text.split("\n\n") if "count = " in block]
    assert blocks
    return [
        dict(line.split(" = ", 1) for line in block if " = " in line and line[0] != "#") for block in blocks
    ]
