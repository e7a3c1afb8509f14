"""The forms in which people save keys, beyond raw bytes and plain hex."""

import base64
import textwrap

from harness import VECTORS, ToolTest, pem, records


def characters(row: bytes) -> str:
    return "".join(chr(byte) if 32 <= byte < 127 else "." for byte in row)


def rows(data: bytes, width: int = 16) -> list[tuple[int, bytes]]:
    return [(at, data[at : at + width]) for at in range(0, len(data), width)]


def swapped(row: bytes, size: int) -> str:
    return " ".join(word[::-1].hex() for _, word in rows(row, size))


def xxd(data: bytes) -> str:
    return "".join(f"{at:08x}: {row.hex(' ', -2):39}  {characters(row)}\n" for at, row in rows(data))


def hexdump(data: bytes) -> str:
    lines = [
        f"{at:08x}  {row[:8].hex(' '):23}  {row[8:].hex(' '):23}  |{characters(row)}|"
        for at, row in rows(data)
    ]
    return "\n".join([*lines, f"{len(data):08x}\n"])


def forms(data: bytes) -> dict[str, str | bytes]:
    array = ",\n  ".join(", ".join(f"0x{byte:02x}" for byte in row) for _, row in rows(data, 12))
    escapes = "\n".join('"' + "".join(f"\\x{byte:02X}" for byte in row) + '"' for _, row in rows(data))
    return {
        "raw with a line end": data + b"\n",
        "raw with Windows' line end": data + b"\r\n",
        "a line of a record": f"key = {data.hex().upper()}\r\n",
        "a wrapped line": "# Bob's\nkey=" + "\n".join(textwrap.wrap(data.hex(), 20)),
        "C array": f"/* clé générée à Besançon — été */\nconst uint8_t key[{len(data)}] = {{{array},}}; // it's",
        "xxd -i": f"unsigned char key[] = {{\n  {array}\n}};\nunsigned int key_len = {len(data)};\n",
        "C string": f"const char *key =\n{escapes};",
        "Rust array": f"const KEY: [u8; {len(data)}] = [{array}];",
        "Python list": str(list(data)),
        "Java array": str([byte - 256 * (byte > 127) for byte in data]),
        "xxd": xxd(data),
        "hexdump -C": hexdump(data),
        "hexdump -C of a line": hexdump(data + b"\n"),
        "quoted hex": f'"{data.hex()}"\n',
        "fromhex": f"key = bytes.fromhex('{data.hex()}')",
        "Python bytes": f"{data!r}\n",
        "Python bytearray": f"key = {bytearray(data)!r}",
        "hexlify": repr(data.hex().encode()),
        "base64": base64.b64encode(data),
        "wrapped base64": base64.encodebytes(data).replace(b"\n", b"\r\n"),
        "base64 for URLs": base64.urlsafe_b64encode(data).rstrip(b"="),
        "base64 in Python": repr(base64.encodebytes(data)),
        "PEM": pem("SIKE KEY", data),
        "indented PEM in UTF-16": textwrap.indent(pem("SIKE KEY", data), "  ").encode("utf-16"),
        "under an accented comment": f"# clé générée à Besançon — été\n{data.hex()}\n",
        "under a comment in Latin-1": f"# clé générée à Besançon, été\n{data.hex()}\n".encode("latin-1"),
    }


class FormTest(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.record = records("sidh_p434")[-1]
        self.key = bytes.fromhex(self.record["pk_b"])
        self.secret = bytes.fromhex(self.record["sk_a"])
        self.save(secret=self.secret, key=self.key)

    def agrees(self, options: str = "") -> None:
        self.assertEqual(self.output(f"agree secret key {options}"), self.record["ss"])


class Forms(FormTest):
    def test_each_gives_the_same_secret(self) -> None:
        keys = forms(self.key)
        for name, secret in forms(self.secret).items():
            with self.subTest(name):
                self.save(secret=secret, key=keys[name])
                self.agrees()

    def test_every_byte_survives(self) -> None:
        """A rejected ciphertext is hashed whole."""
        data = bytes(range(256)) + b"'\"#=;|  \\" * 10
        self.save(sk=records("sike_p434")[0]["sk"], ct=data)
        expected = self.output("decapsulate sk ct --implicit")
        for name, content in forms(data).items():
            with self.subTest(name):
                self.save(ct=content)
                self.assertEqual(self.output("decapsulate sk ct --implicit"), expected)

    def test_repeated_lines_of_a_dump(self) -> None:
        lines = hexdump(bytes(346)).splitlines()
        self.save(
            sk=records("sike_p434")[0]["sk"], ct=bytes(346), dump="\n".join([lines[0], "*", *lines[-2:]])
        )
        self.assertEqual(
            self.output("decapsulate sk dump --implicit"), self.output("decapsulate sk ct --implicit")
        )

    def test_a_whole_record_serves_as_each_of_its_parts(self) -> None:
        record = records("sike_p434")[0]
        self.save(record="count = 0\n" + "".join(f"{name} = {value}\n" for name, value in record.items()))
        self.assertEqual(self.output("decapsulate record record"), record["ss"])
        self.assertIn("Bob", self.output("validate record"))

    def test_a_line_end_is_not_taken_for_a_byte_of_a_longer_key(self) -> None:
        record = records("round2_p434_compressed")[0]
        self.save(sk=record["sk"], pk=bytes.fromhex(record["pk"]) + b"\n")
        sent = self.output("encapsulate pk --ciphertext ct")
        self.assertEqual(self.output("decapsulate sk ct"), sent)

    def test_a_refused_form_is_named(self) -> None:
        dump = xxd(self.key).splitlines(keepends=True)
        block = pem("KEY", self.key)
        faults = {
            "".join(f"{at:07x} {swapped(row, 2)}\n" for at, row in rows(self.key)): "swap bytes",
            "".join(
                f"{at:08x}: {swapped(row, 4)}  {characters(row)}\n" for at, row in rows(self.key)
            ): "xxd -e",
            "".join(
                f"{at:08x}: {swapped(row, 2)}  {characters(row)}\n" for at, row in rows(self.key)
            ): "disagree",
            "".join(f"{at:07o} {row.hex(' ')}\n" for at, row in rows(self.key)): "octal",
            "".join(dump[:3] + dump[4:]): "line 4: the dump has lost a line",
            dump[0] + "*\nffffffff: 00": "lost a line",
            block[:-30]: "PEM is cut short",
            block.replace("\n", "\n!", 2): "base64 is damaged",
            block + block: "several blocks",
            block.replace("\n", "\nProc-Type: 4,ENCRYPTED\n", 1): "encrypted",
            f"{self.key!r}[::-1]": "`:` is no part",
            f"reversed({list(self.key)})": "`reversed` is no part",
            f"a = {self.key!r}\nb = {self.key!r}": "several values",
            f'"{self.key.hex()}': "quotation has no end",
            "{010, 020}": "`010` is neither",
            "{0x0102, 0x0304}": "wider than a byte",
            "b'\\101'": "rare escape",
            "[]": "holds no array",
            "a = 00\nb = 00": "none is named pk",
            (VECTORS / "circl.rsp").read_text(): "keep one record",
            base64.b64encode(self.key[1:]).decode(): "read as base64",
        }
        for content, cause in faults.items():
            with self.subTest(cause):
                self.save(key=content)
                self.refuses("validate key", "sidh-tool: key", cause)


class Integers(FormTest):
    def setUp(self) -> None:
        super().setUp()
        self.number = int.from_bytes(self.secret, "little")

    def test_spellings(self) -> None:
        words = [int.from_bytes(word, "little") for _, word in rows(self.secret, 8)]
        for content in (
            f"{self.number}\n",
            f"sk = {self.number:#x}  # from Sage",
            f"count = 0\npk = 00\nsk = {self.number}",
            f'"{self.number:#066x}"',
            " ".join(f"{word:#018x}" for word in words),
            "uint64_t k[4] = {" + ", ".join(f"{word:#x}ULL" for word in words) + "};",
            str(words),
            ", ".join(f"{int.from_bytes(word, 'little'):#010x}" for _, word in rows(self.secret, 4)),
        ):
            with self.subTest(content):
                self.save(secret=content)
                self.agrees("--integer")

    def test_without_the_option_they_are_bytes_with_a_warning(self) -> None:
        for content in (
            "0x" + self.secret.hex(),
            ", ".join("0x" + word.hex() for _, word in rows(self.secret, 8)),
        ):
            self.save(secret=content)
            self.assertEqual(self.warns("agree secret key", "secret:", "--integer"), self.record["ss"])

    def test_other_lengths_get_advice_that_works(self) -> None:
        self.save(secret=(11).to_bytes(27, "little"))
        expected = self.output("agree secret key")
        for content in ("11", "0xb", "0x0b", "{0x000000000000000b, 0}"):
            self.save(secret=content)
            self.refuses("agree secret key", "--integer")
            self.assertEqual(self.output("agree secret key --integer"), expected)

    def test_faults_are_named(self) -> None:
        faults = {
            "-5": "negative",
            "12 34": "broken by blanks",
            "1f": "neither decimal nor hex",
            str(2**216): "28 bytes",
            "9" * 100_000: "too long",
            f"{2**64}, 1": "over 64 bits",
        }
        for content, cause in faults.items():
            self.save(secret=content)
            self.refuses("agree secret key --integer", "secret:", cause)
        self.refuses("agree secret key --integer --raw", "--raw", status=2)
