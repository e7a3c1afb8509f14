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


def xxd(data: bytes, group: int = 2) -> str:
    return "".join(f"{at:08x}: {row.hex(' ', -group):39}  {characters(row)}\n" for at, row in rows(data))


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
        "Java casts": f"byte[] key = new byte[{len(data)}] {{{array.replace('0x', '(byte) 0x')}}};",
        "Go array": f"var key = [{len(data)}]byte{{\n{array},\n}}",
        "C++ array": f"std::array<std::uint8_t, {len(data)}> key{{{array}}};",
        "xxd": xxd(data),
        "xxd -g4": xxd(data, 4),
        "xxd -g8": xxd(data, 8),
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
        "PEM on one line": pem("SIKE KEY", data).replace("\n", " "),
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
        for name, secret in forms(self.secret).items():
            with self.subTest(name):
                self.save(secret=secret)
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
            xxd(bytes(range(128, 160)), 4): "nothing shows the order",
            "".join(dump[:3] + dump[4:]): "line 4: the dump has lost a line",
            dump[0] + "*\nffffffff: 00": "lost a line",
            block[:-30]: "PEM is cut short",
            block.replace("\n", "\n!", 2): "damaged",
            block + block: "several blocks",
            block.replace("\n", "\nProc-Type: 4,ENCRYPTED\n", 1): "encrypted",
            f"{self.key!r}[::-1]": "not one whole, plain array",
            f"reversed({list(self.key)})": "not one whole, plain array",
            f"{list(self.key)}[0]": "not one whole, plain array",
            str(list(self.key))[:-1]: "not one whole, plain array",
            "[1.5, 2]": "not one whole, plain array",
            "[0; 330]": "not one whole, plain array",
            str([0] * 40_000): "more numbers than any key",
            "bytes(33)": "no array",
            f"key = {list(self.key)}; key.reverse();": "not one whole, plain array",
            f"a = {self.key!r}\nb = {self.key!r}": "not one whole, plain array",
            f'"{self.key.hex()}': "quotation has no end",
            "{010, 020}": "neither plain decimal nor hex",
            "{0x0102, 0x0304}": "wider than a byte",
            "uint64_t key[] = {1, 2};": "wider than a byte",
            "b'\\101'": "rare escape",
            "[]": "not one whole, plain array",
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
            f"{self.number:x}",
            f"{self.number:_}",
            str(list(self.secret)),
            str([int.from_bytes(word, "little") for _, word in rows(self.secret, 4)]),
            ", ".join(f"{int.from_bytes(word, 'little'):#010x}" for _, word in rows(self.secret, 4)),
        ):
            with self.subTest(content):
                self.save(secret=content)
                self.agrees("--integer")

    def shared_by(self, number: int) -> str:
        self.save(plain=number.to_bytes(27, "little"))
        return self.output("agree plain key")

    def test_what_may_be_bytes_or_an_integer_needs_an_option(self) -> None:
        decimal = str(10**53 + 12345)
        for digits, content, number in (
            (decimal, decimal, int(decimal)),
            (decimal, f"sk = {decimal}\n", int(decimal)),
            (decimal, f'"{decimal}"', int(decimal)),
            (self.secret.hex(), "0x" + self.secret.hex(), int(self.secret.hex(), 16)),
        ):
            self.save(secret=content)
            self.refuses("agree secret key", "secret:", "--integer", "--bytes")
            self.assertEqual(self.output("agree secret key --integer"), self.shared_by(number))
            as_bytes = int.from_bytes(bytes.fromhex(digits), "little")
            self.assertEqual(self.output("agree secret key --bytes"), self.shared_by(as_bytes))
        self.refuses("agree secret key --integer --bytes", "--bytes", status=2)

    def test_the_same_on_the_toy_set(self) -> None:
        self.output("keygen --set p431 --party alice --secret a --public A")
        self.save(digits="11\n", eleven=b"\x0b", seventeen=b"\x11", small="05\n", five=b"\x05")
        self.refuses("agree digits A", "--integer", "--bytes")
        self.assertEqual(self.output("agree digits A --integer"), self.output("agree eleven A"))
        self.assertEqual(self.output("agree digits A --bytes"), self.output("agree seventeen A"))
        self.assertEqual(self.output("agree small A"), self.output("agree five A"))

    def test_the_type_sets_the_width_of_words(self) -> None:
        for content, number in (
            ("uint64_t sk[4] = {7, 5, 0, 0};", 7 + 5 * 2**64),
            ("sk := [4]uint32{0x07, 0x05, 0, 0}", 7 + 5 * 2**32),
            ("let sk: [u16; 2] = [7, 5];", 7 + 5 * 2**16),
            ("{0x00000007, 0x00000005}", 7 + 5 * 2**32),
            ("{0x1122334455667788, 0x99}", 0x991122334455667788),
            ("{7, 0, 0, 0}", 7),
            ("1f3a", 0x1F3A),
        ):
            with self.subTest(content):
                self.save(secret=content)
                self.assertEqual(self.output("agree secret key --integer"), self.shared_by(number))

    def test_no_message_quotes_a_secret(self) -> None:
        for content in ("0777", "777q777", "{0x777, 0777}", "[777, q777]", "'777\\q'", "q777 = 777\nx = 777"):
            self.save(secret=content)
            for option in ("", "--integer"):
                self.assertNotRegex(self.refuses(f"agree secret key {option}"), "77|\\bq|'")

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
            "1,234,567": "commas",
            "1e53": "neither plain decimal nor hex",
            "0b11": "neither plain decimal nor hex",
            "{7, 5, 0, 0}": "how wide",
            "digit_t k[] = {0x11223344, 0x99};": "how wide",
            "uint8_t k[] = {256, 1};": "too large for its type",
            "{0x1122334455667788, 0x99": "not one whole, plain array",
            "bytes.fromhex('1234')": "no integer",
            str(2**216): "28 bytes",
            "9" * 100_000: "too long",
            f"[{2**64}, 1]": "over 64 bits",
        }
        for content, cause in faults.items():
            self.save(secret=content)
            self.refuses("agree secret key --integer", "secret:", cause)
        self.refuses("agree secret key --integer --raw", "--raw", status=2)
