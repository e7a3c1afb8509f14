"""SIKE as its earlier rounds and other programs defined it."""

import hashlib
import os
from collections.abc import Callable
from unittest import mock

from harness import VECTORS, ToolTest, der, flipped, pem, records

OLD_FILES = {
    "round1_p503": "round 1",
    "round1_p751": "round 1",
    "round1_p964": "round 1",
    "round2_p434_compressed": "round 2",
    "circl": "CIRCL",
}


def shake(data: bytes, size: int) -> bytes:
    return hashlib.shake_256(data).digest(size)


def sha256(data: bytes, size: int) -> bytes:
    return hashlib.sha256(data).digest()[:size]


class VariantTest(ToolTest):
    def summary(self, arguments: str) -> dict[str, str]:
        head = self.output(f"inspect {arguments}").partition("\n\n")[0]
        return {line[:9].strip(): line[9:] for line in head.splitlines()}

    def curve(self, name: str) -> str:
        return self.output(f"inspect {name}").partition("\n\n")[2]


class KnownAnswers(VariantTest):
    def test_each_opens_with_no_option(self) -> None:
        for name, title in OLD_FILES.items():
            record = records(name)[-1]
            self.save(**record)
            self.assertEqual(self.output("decapsulate sk ct"), record["ss"])
            self.assertIn(f"variant  {title}\n\n{self.curve('pk')}", self.output("inspect sk"))

    def test_whole_files(self) -> None:
        verdicts = {
            "round1_p503": "3 of 3 records are right, on p503 (round 1).",
            "round1_p751": "right, on p751 (round 1).",
            "round1_p964": "2 of 2 records are right, on p964 (round 1).",
            "round2_p434_compressed": "3 of 3 records are right, on p434_compressed (round 2).",
            "circl": "2 of 2 records are right, on p434 (CIRCL), p751 (CIRCL).",
            "bouncy_castle": "p503_compressed (Bouncy Castle), p610_compressed (Bouncy Castle).",
        }
        for name, verdict in verdicts.items():
            self.save(kat=(VECTORS / f"{name}.rsp").read_text())
            self.assertIn(verdict, self.output("check kat"))

    def test_each_field_is_checked(self) -> None:
        for name in ("round1_p503", "round2_p434_compressed", "circl", "bouncy_castle"):
            good = records(name)[0]
            rows = [{"count": "0", **good, field: flipped(good[field], -4)} for field in good]
            self.save(kat="".join(f"{key} = {value}\n" for row in rows for key, value in row.items()))
            self.refuses("check kat", "4 of 4 records are wrong")

    def test_damage_is_reported(self) -> None:
        for name, title in OLD_FILES.items():
            record = records(name)[0]
            for at in (-1,) if name.endswith(("p751", "p964")) else (0, -1):
                self.save(sk=record["sk"], ct=flipped(record["ct"], at))
                self.refuses("decapsulate sk ct", "ct: it is damaged", title)
        record = records("round1_p503")[0]
        self.save(sk=flipped(record["sk"], 30), ct=record["ct"])
        self.refuses("decapsulate sk ct", "sk: it is damaged", "does not give the public key")
        self.refuses("decapsulate sk ct --implicit", "sk: it is damaged")
        result = self.launch("inspect sk")
        self.assertEqual(result.returncode, 1)
        self.assertIn("verdict  The secret does not give the public key", result.stdout)

    def test_a_missing_digest_is_not_the_records_fault(self) -> None:
        self.save(
            config="openssl_conf = a\n[a]\nalg_section = b\n[b]\ndefault_properties = provider=none\n",
            kat=(VECTORS / "round1_p503.rsp").read_text(),
        )
        with mock.patch.dict(os.environ, OPENSSL_CONF="config"):
            self.assertNotIn("wrong", self.refuses("check kat", "lacks the digest KECCAK-KMAC-256"))

    def test_implicit_rejection(self) -> None:
        for name in ("round2_p434_compressed", "circl"):
            record = records(name)[0]
            self.save(sk=record["sk"], ct=flipped(record["ct"], -1))
            expected = shake(bytes.fromhex(record["sk"][:32] + flipped(record["ct"], -1)), 16)
            self.assertEqual(self.output("decapsulate sk ct --implicit"), expected.hex())

    def test_round_1_rejects_with_16_bytes_that_depend_on_the_rejection_secret(self) -> None:
        record = records("round1_p503")[0]
        self.save(sk=record["sk"], other=flipped(record["sk"], 0), ct=flipped(record["ct"], -1))
        answers = {self.output(f"decapsulate {key} ct --implicit") for key in ("sk", "other")}
        self.assertEqual([len(answer) for answer in answers], [32, 32])


class PublicData(VariantTest):
    def test_points_tell_the_generators(self) -> None:
        for name, title in (("round1_p503", "round 1"), ("round1_p751", "round 1"), ("sike_p503", "final")):
            record = records(name)[0]
            self.save(**record, alice=record["ct"][: len(record["pk"])])
            for file in ("pk", "ct", "alice") if name.endswith("p503") else ("ct",):
                self.assertEqual(self.summary(file)["variant"], title)
            sent = self.output("encapsulate pk --ciphertext new --force")
            self.assertEqual(self.output("decapsulate sk new"), sent)

    def test_sikep964_is_told_from_the_shipped_set_on_its_prime(self) -> None:
        self.save(**records("round1_p964")[0])
        self.output("keygen --set p964 --party kem --secret own_sk --public own_pk")
        for prefix, variant in (("", "round 1"), ("own_", None)):
            sent = self.output(f"encapsulate {prefix}pk --ciphertext {prefix}ct --force")
            self.assertEqual(self.output(f"decapsulate {prefix}sk {prefix}ct"), sent)
            for file in ("sk", "pk", "ct"):
                self.assertEqual(self.summary(prefix + file).get("variant"), variant)

    def test_a_key_of_other_generators(self) -> None:
        for name in ("p434_compressed", "p503_compressed"):
            self.output(f"keygen --set {name} --party bob --secret sk --public pk --force")
            self.refuses("encapsulate pk --ciphertext ct", "of no variant")
            self.assertIn("none", self.summary("pk")["variant"])
        self.save(**records("round1_p503")[0], zeros=bytes(378))
        self.refuses("encapsulate pk --ciphertext new --variant final", "generators of p503 (round 1)")
        self.refuses("encapsulate zeros --ciphertext new", "no elliptic curve")

    def test_a_kem_on_p751_cln(self) -> None:
        self.output("keygen --set p751_cln --party kem --secret sk --public pk")
        sent = self.output("encapsulate pk --ciphertext ct")
        self.refuses("encapsulate pk --ciphertext new --set p751", "generators of p751_cln")
        self.assertEqual(self.output("decapsulate sk ct"), sent)
        self.assertEqual(self.output("decapsulate sk ct --set p751_cln"), sent)
        for file in ("sk", "pk", "ct"):
            self.assertEqual(self.summary(file)["set"], "p751_cln")

    def test_compressed_ciphertexts(self) -> None:
        """On p503 and p610 they have the length of round 2's secret keys."""
        for prime in ("p434", "p503", "p610", "p751"):
            for record in records(f"compressed_sike_{prime}")[: 2 if prime == "p434" else 1]:
                n = len(record["ss"]) // 2
                secret_size = {"p434": 27, "p503": 32, "p610": 39, "p751": 47}[prime]
                self.save(ct=record["ct"], secret=record["sk"][2 * n : 2 * (n + secret_size)])
                summary, _, curve = self.output("inspect ct").partition("\n\n")
                self.assertRegex(summary, r"(?s)^content .* ciphertext.*\nvariant  final$")

                # The points are right if they lead to the j that hides m.
                values = dict(line.split(" = ") for line in curve.splitlines()[1:])
                size = (int(prime[1:]) + 7) // 8
                parts = [part for x in ("xP", "xQ", "xD") for part in values[x].split("*i + ")[::-1]]
                self.save(points=b"".join(int(part).to_bytes(size, "little") for part in parts))
                pad = shake(bytes.fromhex(self.output("agree secret points")), n)
                message = bytes(a ^ b for a, b in zip(pad, bytes.fromhex(record["ct"])[-n:], strict=True))
                self.assertEqual(message.hex(), record["m"])

    def test_a_variant_that_is_named(self) -> None:
        self.save(**records("round1_p503")[0])
        self.refuses("decapsulate sk ct --variant final", "no key of p503")
        self.refuses("decapsulate sk ct --variant circl", "434 bytes", "circl")
        self.refuses("encapsulate pk --ciphertext new --variant round1 --set p434", "no variant round1")
        self.refuses("decapsulate sk ct --variant round9", "--variant", status=2)


class FreshRecords(VariantTest):
    """The tool encapsulates, and Python's hashes retrace each step."""

    def retrace(
        self, sent: str, sender_key: bytes, hashed: Callable[[bytes, int], bytes], bits: int, party: str
    ) -> None:
        n = len(sent) // 2
        ciphertext = self.load("ct")
        self.save(sender_key=sender_key)
        j = self.output(f"agree own sender_key --party {party}")
        message = bytes(a ^ b for a, b in zip(hashed(bytes.fromhex(j), n), ciphertext[-n:], strict=True))
        self.assertEqual(hashed(message + ciphertext, n).hex(), sent)
        secret = int.from_bytes(hashed(message + self.load("pk"), (bits + 7) // 8), "little") % 2**bits
        # Compressed SIKE keeps Bob's secrets to multiples of 3.
        self.save(ephemeral=str(3 * secret if party == "alice" else secret))
        self.assertEqual(self.output("agree ephemeral pk --integer"), j)

    def test_round_2(self) -> None:
        for prime, n, size, bits in (("p503", 24, 32, 250), ("p610", 24, 39, 299), ("p751", 32, 47, 376)):
            self.output(f"keygen --set {prime}_compressed --party kem --secret sk --public pk --force")
            secrets, key = self.load("sk")[: n + size], self.load("pk")[:-1]
            self.save(sk=secrets + key, pk=key, own=secrets[n:])
            sent = self.output("encapsulate pk --ciphertext ct --force")
            self.retrace(sent, self.load("ct")[:-n] + b"\0", shake, bits, "alice")
            self.assertEqual(self.output("decapsulate sk ct"), sent)
            for file in ("sk", "pk", "ct") if prime == "p503" else ("sk",):
                self.assertEqual(self.summary(file)["variant"], "round 2")

    def test_boringssl(self) -> None:
        self.output("keygen --set p434 --party bob --secret own --public pk")
        sent = self.output("encapsulate pk --ciphertext ct --variant boringssl")
        self.retrace(sent, self.load("ct")[:330], sha256, 216, "bob")
        self.assertEqual(self.output("decapsulate own ct"), sent)
        self.assertEqual(self.summary("own")["variant"], "BoringSSL, or a secret of SIDH")
        self.assertEqual(self.summary("pk")["variant"], "final or BoringSSL")

        fields = {"sk": self.load("own"), "pk": self.load("pk"), "ct": self.load("ct")}
        self.save(kat=f"count = 0\nss = {sent}\n" + "".join(f"{k} = {v.hex()}\n" for k, v in fields.items()))
        self.assertIn("right, on p434 (BoringSSL).", self.output("check kat"))
        self.save(number=str(int.from_bytes(self.load("own"), "little")), large="ff" * 28)
        self.assertEqual(self.output("decapsulate number ct --integer"), sent)
        self.refuses("decapsulate large ct", "large:", "range")

        self.save(prefixed="0x" + self.load("own").hex())
        self.assertEqual(self.output("decapsulate prefixed ct"), sent)
        self.refuses("inspect prefixed", "--integer or --bytes")

        self.output("encapsulate pk --ciphertext ct --force")
        self.refuses("decapsulate prefixed ct", "--integer or --bytes")
        self.refuses("decapsulate own ct --implicit", "ct:", "no rejection secret")

    def test_circls_secret_for_alice(self) -> None:
        record = records("sidh_p434")[-1]
        self.save(**record, circl=record["sk_a"] + "00", long=record["sk_a"] + "01")
        self.refuses("agree circl pk_b", "CIRCL", "--party alice")
        self.assertEqual(self.output("agree circl pk_b --party alice"), record["ss"])
        self.refuses("agree long pk_b", "28 bytes")
        for name in ("sidh_p434", "compressed_sidh_p434"):
            self.save(**next(record for record in records(name) if record["sk_b"].endswith("00")))
            self.refuses("agree sk_b pk_b --party alice", "Bob's secret for pk_b")
        self.refuses("agree sk_b cpk_b --party alice", "Bob's secret for cpk_b")


class BouncyCastle(VariantTest):
    def test_der_and_pem(self) -> None:
        """One set of each kind; `check` reads the others."""
        for record in records("bouncy_castle")[::2]:
            secret, public = (bytes.fromhex(record["pkcs8"]), bytes.fromhex(record["spki"]))
            both = pem("PUBLIC KEY", public) + "Bag Attributes\n" + pem("PRIVATE KEY", secret)
            self.save(**record, der=secret, line=secret + b"\n", both=both)
            for file in ("pkcs8", "der", "line", "both"):
                self.assertEqual(self.output(f"decapsulate {file} ct"), record["ss"])
            for file in ("der", "spki"):
                self.assertEqual(self.summary(file)["variant"], "final, in Bouncy Castle's DER")
            self.assertIn("A valid public key", self.output("validate both"))
            sent = self.output("encapsulate both --ciphertext new --force")
            self.assertEqual(self.output("decapsulate both new"), sent)

    def test_other_der_is_named(self) -> None:
        key = bytes.fromhex(records("bouncy_castle")[0]["spki"])
        ed25519 = der(0x30, der(6, bytes.fromhex("2b6570")))
        sike = key[4:19]
        faults = {
            key[:-1]: "cut short",
            key + b"more": "followed by other data",
            der(0x30, ed25519, der(3, bytes(33))): "ED25519",
            der(0x30, sike, der(3, bytes(331))): "the key in it is damaged",
            der(0x30, sike, der(3, b"\0", der(4, bytes(378)))): "378 bytes",
            der(0x30, ed25519, der(4, bytes(400))): "encrypted",
        }
        for content, cause in faults.items():
            for file in (content, pem("KEY", content)):
                self.save(key=file)
                self.refuses("encapsulate key --ciphertext ct", "key:", cause)
        self.save(key=key)
        self.refuses("validate key --set p503", "names the set p434")
        self.refuses("encapsulate key --ciphertext ct --variant boringssl", "Bouncy Castle")
