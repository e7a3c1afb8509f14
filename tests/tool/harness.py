"""Runs the sidh-tool that SIDH_TOOL names, in a scratch folder."""

import base64
import os
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

VECTORS = Path(__file__).resolve().parent.parent / "vectors"
TOOL = str(Path(os.environ["SIDH_TOOL"]).resolve())


def records(name: str) -> list[dict[str, str]]:
    """The records of a file in tests/vectors."""
    found: list[dict[str, str]] = []
    for line in (VECTORS / f"{name}.rsp").read_text().splitlines():
        field, equals, value = line.partition("#")[0].partition("=")
        if field.strip() == "count":
            found.append({})
        elif equals:
            found[-1][field.strip()] = value.strip().lower()
    return found


def flipped(digits: str, at: int) -> str:
    data = bytearray.fromhex(digits)
    data[at] ^= 1
    return data.hex()


def der(tag: int, *parts: bytes) -> bytes:
    content = b"".join(parts)
    size = len(content).to_bytes(2, "big").lstrip(b"\0") or b"\0"
    return bytes([tag] if len(content) < 128 else [tag, 128 + len(size)]) + size + content


def pem(label: str, content: bytes) -> str:
    return f"-----BEGIN {label}-----\n{base64.encodebytes(content).decode()}-----END {label}-----\n"


class ToolTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def save(self, **files: str | bytes) -> None:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            (self.folder / name).write_bytes(data)

    def load(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def launch(
        self, command: str, stdin: str = "", prepare: Callable[[], None] | None = None
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [TOOL, *command.split()],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            preexec_fn=prepare,
            check=False,
        )

    def output(self, command: str, stdin: str = "") -> str:
        result = self.launch(command, stdin)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout.strip()

    def refuses(
        self, command: str, *words: str, status: int = 1, prepare: Callable[[], None] | None = None
    ) -> str:
        """The command fails, says all the words, prints no value and leaves no file. Returns its message."""
        before = self.files()
        result = self.launch(command, prepare=prepare)
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        for word in words:
            self.assertIn(word, result.stderr)
        self.assertEqual(self.files(), before)
        return result.stderr
