"""The signature scheme SQIsign 3.0, on bytes.

It is not audited. The time that signing takes depends on the secret key, and Python cannot wipe a secret.

>>> import sidh
>>> public_key, secret_key = sidh.sqisign.generate_vartime(1)
>>> signature = sidh.sqisign.sign_vartime(secret_key, b"message")
>>> sidh.sqisign.verify(public_key, b"message", signature), len(signature)
(True, 200)
"""

from __future__ import annotations

import functools
import operator
from typing import SupportsIndex

from . import _core
from ._errors import Error
from ._field import Field
from ._sets import Bytes, as_bytes

__all__ = ["generate_vartime", "sign_vartime", "verify"]

_LEVELS = (1, 3, 5)
_PRIMES, _PUBLIC_SIZES, _SECRET_SIZES = zip(*_core.sqisign_levels, strict=True)


@functools.cache
def _field(index: int) -> _core.Fp2:
    return Field(_PRIMES[index])._quadratic_core("SQIsign")


@functools.cache
def _signer(index: int) -> _core.Fp2.Signer:
    return _field(index).signer()


def generate_vartime(level: SupportsIndex) -> tuple[bytes, bytes]:
    """A public key and its secret key, at the level 1, 3 or 5."""
    if (level := operator.index(level)) not in _LEVELS:
        raise Error(f"the level must be 1, 3 or 5, not {level}")
    index = _LEVELS.index(level)
    secret_key = _field(index).generate(_signer(index))
    return secret_key[: _PUBLIC_SIZES[index]], secret_key


def sign_vartime(secret_key: Bytes, message: Bytes) -> bytes:
    """A signature, at the level that the key's length shows. No two are alike."""
    secret_key, message = as_bytes(secret_key, "the secret key"), as_bytes(message, "the message")
    if len(secret_key) not in _SECRET_SIZES:
        hint = "; this may be a public key" if len(secret_key) in _PUBLIC_SIZES else ""
        raise Error(
            "a secret key has {}, {} or {} bytes".format(*_SECRET_SIZES) + f", not {len(secret_key)}{hint}"
        )
    index = _SECRET_SIZES.index(len(secret_key))
    try:
        return _field(index).sign(_signer(index), secret_key, message)
    except Error:
        raise Error("the secret key is damaged: its parts do not belong together") from None


def verify(public_key: Bytes, message: Bytes, signature: Bytes) -> bool:
    """Whether the signature is valid. Bytes that are no key or no signature are simply not."""
    public_key, message = as_bytes(public_key, "the public key"), as_bytes(message, "the message")
    signature = as_bytes(signature, "the signature")
    if len(public_key) not in _PUBLIC_SIZES:
        return False
    return _field(_PUBLIC_SIZES.index(len(public_key))).verify(public_key, message, signature)
