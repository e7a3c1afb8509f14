import runpy
import threading
from pathlib import Path

import pytest
import sidh
from sidh import sqisign
from vectors import records


@pytest.mark.parametrize(
    ("level", "sizes"), [(1, (83, 270, 200)), (3, (129, 417, 306)), (5, (169, 549, 406))]
)
def test_a_signature_is_valid_for_its_own_key_and_message_alone(level, sizes):
    (public_key, secret_key), (other_key, _) = (sqisign.generate_vartime(level) for _ in range(2))
    signature = sqisign.sign_vartime(secret_key, b"message")
    assert (len(public_key), len(secret_key), len(signature)) == sizes
    assert sqisign.verify(public_key, bytearray(b"message"), memoryview(signature)) is True
    assert not sqisign.verify(public_key, b"massage", signature) and not sqisign.verify(
        other_key, b"message", signature
    )
    assert not sqisign.verify(public_key[1:], b"message", signature) and not sqisign.verify(
        public_key, b"message", b""
    )


def test_the_verdicts_are_the_crates():
    for record in records("sqisign") + records("sqisign_altered"):
        valid = sqisign.verify(*(bytes.fromhex(record[name]) for name in ("pk", "msg", "sig")))
        assert valid == (record["verdict"] == "ok")


def test_the_crates_keys_sign_on_a_small_stack():
    valid = []

    def sign_with_each():
        for record in records("sqisign_keys"):
            signature = sqisign.sign_vartime(bytes.fromhex(record["sk"]), b"")
            valid.append(sqisign.verify(bytes.fromhex(record["pk"]), b"", signature))

    before = threading.stack_size(512 * 1024)
    thread = threading.Thread(target=sign_with_each)
    thread.start()
    threading.stack_size(before)
    thread.join()
    assert valid == [True] * 6


def test_a_damaged_secret_key_signs_nothing():
    key = bytes.fromhex(records("sqisign_keys")[0]["sk"])
    for place in (0, 50, 82, 83, 110, 124, 165, 206, 222, 238, 254):  # each of its parts
        with pytest.raises(sidh.Error, match="damaged"):
            sqisign.sign_vartime(key[:place] + bytes([key[place] ^ 4]) + key[place + 1 :], b"")
    with pytest.raises(sidh.Error, match="public key"):
        sqisign.sign_vartime(key[:83], b"")
    with pytest.raises(TypeError, match="the message"):
        sqisign.sign_vartime(key, "text")
    with pytest.raises(sidh.Error, match="1, 3 or 5"):
        sqisign.generate_vartime(2)


def test_poke_decrypts_with_its_own_key_alone():
    poke = runpy.run_path(str(Path(__file__).parent.parent.parent / "examples/poke.py"))
    public_key, secret_key = poke["generate"]()
    ciphertext = poke["encrypt"](public_key, message := b"sixteen bytes or more")
    assert poke["decrypt"](secret_key, ciphertext) == message != ciphertext.masked_message
    assert poke["decrypt"](secret_key._replace(mask_c=2 * secret_key.mask_c), ciphertext) != message
    with pytest.raises(sidh.Error):
        poke["decrypt"](poke["generate"]()[1], ciphertext)
