"""What the tool reads, and how it writes."""

import bz2
import gzip
import lzma
import os
import pty
import resource
import stat
import subprocess
import textwrap

from harness import TOOL, VECTORS, ToolTest, records

KEYGEN = "keygen --set p434 --party bob"


class Reading(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.record = records("sidh_p434")[-1]
        self.key = bytes.fromhex(self.record["pk_b"])
        self.save(secret=self.record["sk_a"])

    def test_spellings(self) -> None:
        digits = self.key.hex()
        spellings: dict[str, str | bytes] = {
            "raw": self.key,
            "upper": digits.upper() + "\n",
            "prefixed": "0x" + digits,
            "spaces": self.key.hex(" "),
            "no-break spaces": self.key.hex(" ").replace(" ", "\u00a0"),
            "colons": self.key.hex(":"),
            "array": ", ".join(f"0X{byte:02x}" for byte in self.key),
            "wrapped within a byte": " \r\n  ".join(textwrap.wrap(digits, 75)),
            "comment": "# Bob\n" + digits,
            "UTF-8 mark": "\ufeff" + digits,
            "UTF-16LE": ("\ufeff" + digits + "\r\n").encode("utf-16-le"),
            "UTF-16BE": ("\ufeff" + digits).encode("utf-16-be"),
        }
        for name, content in spellings.items():
            with self.subTest(name):
                self.save(key=content)
                self.assertEqual(self.output("agree secret key"), self.record["ss"])
        self.assertEqual(self.output("agree secret -", stdin=digits), self.record["ss"])

    def test_faults_are_named(self) -> None:
        digits = self.key.hex()
        faults = {
            "": "empty",
            digits[:-1]: "odd number",
            digits[:330]: "165 bytes",
            "5 " + digits[2:]: "05 for 5",
            digits[:64] + "\nO" + digits[65:]: "line 2: after 64 hex digits",
            digits + "\u2026": "non-ASCII",
            "# nothing": "no hex digits",
            "00" * 100_000: "too large",
        }
        for content, cause in faults.items():
            self.save(key=content)
            self.refuses("validate key", "sidh-tool: key", cause)
        self.refuses("validate absent", "absent:")
        self.refuses("validate .", ".:")
        self.refuses("validate /dev/zero", "too large")

    def test_a_packed_file_is_named(self) -> None:
        self.save(key=self.key)
        for name, pack in (("gzip", gzip.compress), ("bzip2", bz2.compress), ("xz", lzma.compress)):
            self.save(packed=pack(self.key))
            self.refuses("validate packed", "packed with " + name)
        self.refuses("check packed", "packed with xz")
        self.save(secret=gzip.compress(b"1234567", mtime=0), spelt=gzip.compress(b"1234567", mtime=0).hex())
        self.refuses("agree secret key", "gzip")
        self.assertEqual(self.output("agree secret key --raw"), self.output("agree spelt key"))

    def test_raw_bytes_that_look_like_text(self) -> None:
        self.save(secret="a" * 27, spelt="61" * 27, key=self.key)
        self.refuses("agree secret key", "--raw")
        self.assertEqual(self.output("agree secret key --raw"), self.output("agree spelt key --bytes"))

    def test_text_of_a_secrets_length(self) -> None:
        self.save(secret="123 # Schlüssel für Bob.\n", key=self.key)
        self.assertEqual(len(self.load("secret")), 27)
        self.refuses("agree secret key", "--integer")

    def test_raw_secrets_that_are_blanks(self) -> None:
        self.output("keygen --set p431 --party alice --secret a --public A")
        for blank in b"\t\n\r":
            self.save(raw=bytes([blank]), spelt=f"{blank:#04x}")
            self.assertEqual(self.output("agree raw A"), self.output("agree spelt A"))

    def test_raw_bytes_that_begin_like_text(self) -> None:
        self.save(key=self.key)
        for start in (b"\xff\xfe", b"\xef\xbb\xbf", b"#", b"12#"):
            secret = start + bytes(range(0xA1 + len(start), 0xA1 + 27))
            self.save(secret=secret, spelt=secret.hex())
            self.assertEqual(self.output("agree secret key"), self.output("agree spelt key"))


class Writing(ToolTest):
    def mode(self, name: str) -> int:
        return stat.S_IMODE((self.folder / name).stat().st_mode)

    def test_secrets_are_private(self) -> None:
        self.addCleanup(os.umask, os.umask(0))
        self.save(shared="old")
        self.output("keygen --set p434 --party kem --secret sk --public pk")
        self.output("encapsulate pk --variant final --ciphertext ct -o shared --hex --force")
        self.assertEqual(self.files(), ["ct", "pk", "shared", "sk"])
        self.assertEqual([self.mode(name) for name in self.files()], [0o666, 0o666, 0o600, 0o600])
        self.assertEqual(self.load("shared").decode(), self.output("decapsulate sk ct") + "\n")

    def test_a_secret_in_hex_is_never_ambiguous(self) -> None:
        """Most of Bob's 27 secrets on p431 have no letter in hex."""
        self.output("keygen --set p431 --party alice --secret a --public A")
        for _ in range(5):
            self.output("keygen --set p431 --party bob --secret b --public B --hex --force")
            self.assertRegex(self.load("b"), rb"^(0x\d\d|\d[a-f])\n$")
            self.assertEqual(self.output("agree b A"), self.output("agree a B"))

    def test_no_file_is_lost(self) -> None:
        self.save(old="precious")
        (self.folder / "link").symlink_to("old")
        self.refuses(f"{KEYGEN} --secret old --public new", "old:", "--force")
        self.refuses(f"{KEYGEN} --secret new --public old", "old:", "--force")
        self.refuses(f"{KEYGEN} --secret old --public absent/new --force", "absent/new:")
        self.refuses(f"{KEYGEN} --secret link --public new --force", "not a plain file")
        self.refuses(f"{KEYGEN} --secret new --public ./new --force", "something else")
        self.assertEqual(self.load("old"), b"precious")
        self.save(**records("sidh_p434")[-1])
        self.refuses("agree sk_a pk_b -o sk_a --force", "something else")

    def test_an_input_from_the_shell_is_not_replaced(self) -> None:
        self.save(**records("sidh_p434")[-1])
        self.refuses(
            "agree - pk_b -o sk_a --force",
            "something else",
            prepare=lambda: os.dup2(os.open("sk_a", os.O_RDONLY), 0),
        )

    def test_all_files_or_none(self) -> None:
        def limit_file_size() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        def break_the_pipe() -> None:
            reader, writer = os.pipe()
            os.close(reader)
            os.dup2(writer, 1)

        self.save(old="precious", pk=records("sike_p434")[0]["pk"])
        for start in (
            f"{KEYGEN} --force --secret old --public",
            "encapsulate pk --force -o old --ciphertext",
        ):
            self.refuses(f"{start} {'n' * 300}", "Cannot write")
            self.refuses(f"{start} new", "Cannot write", prepare=limit_file_size)
            self.refuses(f"{start} -", "standard output", prepare=break_the_pipe)
            self.refuses(f"{start} -", "standard output", prepare=lambda: os.close(1))
            self.assertEqual(self.load("old"), b"precious")

    def test_progress_shows_on_a_terminal(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        command = [TOOL, "check", str(VECTORS / "sike_p434.rsp")]
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        self.assertIn(b"Checking record 1 of", os.read(screen, 4096))
