from pathlib import Path

import pytest
import sidh


def records(name):
    """The first few of a file in tests/vectors."""
    found = []
    for line in (Path(__file__).parent.parent / "vectors" / f"{name}.rsp").read_text().splitlines():
        key, _, value = (part.strip() for part in line.partition("#")[0].partition("="))
        if key == "count":
            found.append({})
        elif value:
            found[-1][key] = bytes.fromhex(value)
    assert found
    return found[:3]


SIKE = ["p434", "p503", "p610", "p751"]


@pytest.mark.parametrize("name", [*SIKE, "p751_cln"])
def test_the_exchange_gives_the_known_answers(name):
    S = sidh.parameters(name)
    for record in records(f"sidh_{name}"):
        assert S.alice.public_key(record["sk_a"]) == record["pk_a"]
        assert S.alice.agree(record["sk_a"], record["pk_b"]) == record["ss"]
        assert S.bob.agree(bytearray(record["sk_b"]), memoryview(record["pk_a"])) == record["ss"]


@pytest.mark.parametrize("name", SIKE)
def test_sike_and_compression_give_the_known_answers(name):
    for vectors, S in [
        ("sike", sidh.parameters(name)),
        ("compressed_sike", sidh.parameters(f"{name}_compressed")),
    ]:
        for record in records(f"{vectors}_{name}"):
            assert S.kem.decapsulate(record["sk"], record["ct"]) == record["ss"]
            ciphertext, shared = S.kem.encapsulate(record["pk"])
            assert S.kem.decapsulate(record["sk"], ciphertext) == shared
    for record in records(f"compressed_sidh_{name}"):
        assert S.alice.compress(record["pk_a"]) == record["cpk_a"]
        assert S.alice.agree(record["sk_a"], S.bob.decompress(record["cpk_b"])) == record["ss"]


@pytest.mark.parametrize("name", ["p431", "p182", "p217", "p434_compressed", "p751_cln", "p964"])
def test_a_key_is_the_image_of_the_bases(name):
    S = sidh.parameters(name)
    public_key, secret_key = S.alice.generate()
    P, Q = S.alice.basis
    phi = S.curve.isogeny(P + int.from_bytes(secret_key, "little") * Q, degree=S.alice.order)
    curve, *images = S.alice.decode(public_key)
    assert images in [[iota(phi(T)) for T in S.bob.basis] for iota in phi.codomain().isomorphisms(curve)]


def test_bad_data_is_refused():
    S = sidh.parameters("p434")
    public_key, secret_key = S.kem.generate()
    ciphertext, _ = S.kem.encapsulate(public_key)
    damaged = secret_key[:20] + bytes([secret_key[20] ^ 1]) + secret_key[21:]
    for call, words in [
        (lambda: S.kem.decapsulate(damaged, ciphertext), "does not belong"),
        (lambda: S.kem.encapsulate(public_key[1:]), "330 bytes, not 329"),
        (lambda: S.alice.validate(public_key), "order"),
        (lambda: S.bob.decode(b"\xff" * 330), "not below p"),
        (lambda: sidh.parameters("p431").kem, "too small"),
        (lambda: sidh.parameters("p435"), "the sets are p431"),
    ]:
        with pytest.raises(sidh.Error, match=words):
            call()
