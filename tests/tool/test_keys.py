"""The commands on keys, against the known answers."""

import shutil
import subprocess
import unittest

from harness import ToolTest, flipped, records

SIKE_PRIMES = ("p434", "p503", "p610", "p751")


class Exchange(ToolTest):
    def test_every_set_agrees_with_itself(self) -> None:
        rows = [row.split() for row in self.output("sets").splitlines() if row.startswith("p")]
        self.assertEqual(len(rows), 13)
        for name, _, _, key_size, *_ in rows:
            with self.subTest(name):
                self.output(f"keygen --set {name} --party alice --secret a --public A --force")
                self.output(f"keygen --set {name} --party bob --secret b --public B --force")
                self.assertEqual(len(self.load("A")), int(key_size))
                self.assertEqual(self.output("agree a B"), self.output("agree b A"))

    def test_known_answers_need_neither_set_nor_party(self) -> None:
        for name in (*SIKE_PRIMES, "p751_cln"):
            record = records(f"sidh_{name}")[-1]
            self.save(**record)
            self.assertEqual(self.output("agree sk_a pk_b"), record["ss"])
            self.assertEqual(self.output("agree sk_b pk_a"), record["ss"])

    def test_padded_keys_of_release_2(self) -> None:
        record = records("sidh_p751_cln")[-1]
        key = bytes.fromhex(record["pk_b"])
        padded = b"".join(key[k : k + 94] + bytes(2) for k in range(0, 564, 94))
        self.save(secret=record["sk_a"], padded=padded)
        self.assertEqual(self.output("agree secret padded"), record["ss"])
        self.refuses("compress padded", "padded:", "no basis")

    def test_bad_secrets_and_keys(self) -> None:
        self.save(
            **records("sidh_p434")[-1], large="ff" * 28, brief="ff" * 27, zeros=bytes(330), short=bytes(329)
        )
        self.refuses("agree sk_a pk_a", "sk_a:", "Alice's secret for pk_a")
        self.refuses("agree brief pk_a", "brief:", "27 bytes", "Bob's secret")
        self.refuses("agree large pk_a", "large", "range")
        self.refuses("agree sk_a zeros", "zeros:", "no elliptic curve")
        self.refuses("agree sk_a short", "short:", "329 bytes")
        self.refuses("agree sk_a pk_b --set p503", "pk_b:", "p503")
        self.refuses("agree sk_a pk_b --set p500", "no set p500")
        self.refuses("agree sk_a", "key", status=2)

    def test_ones_own_key_is_refused(self) -> None:
        self.save(**records("compressed_sidh_stdgen_p503")[0])
        for files in ("sk_a pk_a", "sk_b pk_b", "sk_b cpk_b --party bob"):
            self.refuses(f"agree {files}", "give the other party's public key")
        self.assertEqual(len(self.output("agree sk_a pk_a --party bob")), 252)
        record = records("round1_p503")[0]
        self.save(secret=record["sk"][48:112], key=record["pk"])
        self.refuses("agree secret key", "Bob's secret for key")

    def test_equal_secrets_on_the_toy_set(self) -> None:
        self.output("keygen --set p431 --party alice --secret a --public A")
        self.assertEqual(len(self.output("agree a A")), 8)

    def test_a_secret_of_p751_cln_needs_a_key_that_may_be_from_there(self) -> None:
        self.save(secret=(2**300 + 2).to_bytes(48, "little"), key=records("sidh_p751")[-1]["pk_b"])
        self.refuses("agree secret key", "48 bytes")
        self.save(secret=(3**239 - 3).to_bytes(48, "little"), key=records("sidh_p751_cln")[-1]["pk_a"])
        self.output("compress key -o small")
        self.output("decompress small -o back")
        self.assertEqual(self.output("agree secret back"), self.output("agree secret key"))

    def test_other_spellings_of_a_set(self) -> None:
        self.save(key=records("sidh_p434")[-1]["pk_b"])
        for name in ("P434", "SIKEp434", "SIDH-p434"):
            self.assertEqual(self.output(f"validate key --set {name}"), "A valid public key of Bob on p434.")
        self.output("keygen --set SIKE-p434-compressed --party kem --secret sk")
        self.assertEqual(len(self.load("sk")), 350)


class Kem(ToolTest):
    def test_round_trips(self) -> None:
        for name in ("p182", "p434", "p434_compressed"):
            self.output(f"keygen --set {name} --party kem --secret sk --public pk --force")
            sent = self.output("encapsulate pk --ciphertext ct --force")
            self.assertEqual(self.output("decapsulate sk ct"), sent)
        self.refuses("keygen --set p431 --party kem --secret toy", "too small")

    def test_rejection_is_an_error_unless_asked_for(self) -> None:
        for record in records("sike_reject_p434")[::4]:
            self.save(**record)
            self.refuses("decapsulate sk ct", "ct:", "--implicit")
            self.assertEqual(self.output("decapsulate sk ct --implicit"), record["ss"])


class KnownAnswerFiles(ToolTest):
    def write(self, *rows: dict[str, str]) -> None:
        lines = [f"{key} = {value}" for row in rows for key, value in {"count": "0", **row}.items()]
        self.save(kat="\r\n".join(["# SIKE", "", *lines]))

    def test_right_files(self) -> None:
        self.write(
            *(records(kind + prime)[0] for prime in SIKE_PRIMES for kind in ("sike_", "compressed_sike_"))
        )
        verdict, scope = self.output("check kat").splitlines()
        sets = ", ".join(f"{prime}, {prime}_compressed" for prime in SIKE_PRIMES)
        self.assertEqual(verdict, f"8 of 8 records are right, on {sets}.")
        self.assertRegex(scope, "Not checked: .*seed")

    def test_each_field_is_checked(self) -> None:
        for name in ("sike_p434", "compressed_sike_p434"):
            good = records(name)[0]
            fields = ("pk", "sk", "ct", "ss")
            changed = [{**good, field: flipped(good[field], -2)} for field in fields]
            lacking = [{key: value for key, value in good.items() if key != field} for field in fields]
            self.write(good, *changed, *lacking)
            lines = self.refuses("check kat", "line 9", "8 of 9 records are wrong").splitlines()
            for field, on_changed, on_lacking in zip(fields, lines[:4], lines[4:8], strict=True):
                self.assertIn(field, on_changed)
                self.assertIn(f"no {field}", on_lacking)

    def test_other_files(self) -> None:
        self.save(comment="# SIKE\n", prose="count = 0\nhello\n", digit="count = 0\npk = 0g\n")
        self.refuses("check comment", "comment:", "no records")
        self.refuses("check prose", "prose: line 2")
        self.refuses("check digit", "digit: line 2", "after 1 hex")


class Compression(ToolTest):
    def test_known_answers(self) -> None:
        for prime in SIKE_PRIMES:
            record = records(f"compressed_sidh_stdgen_{prime}")[0]
            self.save(**record)
            self.assertEqual(self.output("compress pk_a"), record["cpk_a"])
            self.assertEqual(self.output("compress pk_b"), record["cpk_b"])
            self.output("decompress cpk_a --party alice -o back --force")
            self.assertEqual(self.output("agree sk_b back --party bob"), record["ss"])
            self.assertEqual(self.output("agree sk_a cpk_b --party alice"), record["ss"])

    def test_a_key_that_could_be_either_partys(self) -> None:
        self.save(**records("compressed_sidh_stdgen_p503")[0])
        self.refuses("decompress cpk_b", "cpk_b:", "--party")

    def test_the_unused_end_of_bobs_buffer(self) -> None:
        record = records("compressed_sidh_p434")[0]
        self.save(**record, buffer=record["cpk_b"] + "c0ffee")
        self.assertEqual(self.output("agree sk_a buffer"), record["ss"])
        self.refuses("decompress pk_a", "not compressed")

    def test_fresh_keys(self) -> None:
        self.output("keygen --set p182 --party bob --compressed --secret b --public B")
        self.assertIn("a compressed public key", self.output("inspect B"))


class Verdicts(ToolTest):
    def test_known_verdicts(self) -> None:
        one_of_each = {(record["owner"], record["verdict"]): record for record in records("bad_keys_p503")}
        for record in one_of_each.values():
            self.save(key=record["pk"])
            command = f"validate key --party {record['owner']}"
            if record["verdict"] == "ok":
                self.assertIn(record["owner"], self.output(command).lower())
            else:
                self.refuses(command, "key:")

    def test_the_generators_tell_the_set(self) -> None:
        for name, vectors in (("p751_cln", "sidh_p751_cln"), ("p434_compressed", "compressed_sidh_p434")):
            self.save(key=records(vectors)[-1]["pk_a"])
            self.assertEqual(self.output("validate key"), f"A valid public key of Alice on {name}.")

    def test_inspecting_the_tutorial(self) -> None:
        """Bob's basis on the starting curve has the shape of a key of Alice's."""
        parts = (275, 358, 185, 20, 426, 333)
        self.save(key=b"".join(part.to_bytes(2, "little") for part in parts))
        lines = self.output("inspect key").splitlines()
        for line in ("set      p431", "verdict  valid", "A = 329*i + 423", "j = 87*i + 190"):
            self.assertIn(line, lines)
        self.assertIn("A = 329*i + 423", self.output("inspect key --format sage").splitlines())

    def test_inspecting_kem_data(self) -> None:
        self.save(**records("sike_p434")[0], zeros=bytes(330))
        curve = self.output("inspect pk").partition("\n\n")[2]
        self.assertIn("j = ", curve)
        self.assertIn(curve, self.output("inspect sk"))
        self.assertIn("Alice", self.output("inspect ct"))
        result = self.launch("inspect zeros")
        self.assertEqual(result.returncode, 1)
        self.assertIn("no elliptic curve.\nvariant  final or BoringSSL\n", result.stdout)

    @unittest.skipUnless(shutil.which("gp"), "PARI/GP is not installed")
    def test_pari_confirms_the_key(self) -> None:
        self.save(**records("sidh_p434")[-1])
        script = self.output("inspect pk_b --format gp")
        script += "\nprint([E.j == j, ellsub(E, P, Q)[1] == xD, ellorder(E, P, p + 1) == 2^216])\n"
        result = subprocess.run(["gp", "-qf"], input=script, capture_output=True, text=True, check=True)
        self.assertEqual(result.stdout.strip(), "[1, 1, 1]")
