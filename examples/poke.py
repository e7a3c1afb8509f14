"""POKE (Basso and Maino, Eurocrypt 2025): public-key encryption by a square of isogenies, as in SIDH.

    E0 ----- phi ----> EA          phi is the secret key. Its degree q(A - q) is secret too, and not smooth.
     |                  |          psi and its image under phi are the sender's, and have the degree B.
    psi             phi(psi)
     v                  v          The points of order A let the owner of q compute the bottom side, by
    EB --- psi(phi) -> EAB         Kani's lemma. Those of order C go round both ways, and give the key.

Each image is published only up to secret factors, against the attack that broke SIDH. This is a prototype
for study. It is not audited, does not take constant time, and does not withstand chosen ciphertexts.

Run it with: ./run python examples/poke.py
"""

import hashlib
import math
import secrets
from collections.abc import Sequence
from typing import NamedTuple

import sidh

Pair = Sequence[sidh.Point]

a = 129
A, B, C = 2**a, 3**164, 5**18
deuring = sidh.Deuring(sidh.Field(A * B * C - 1))
E0 = deuring.curve
BASIS_A, BASIS_B, BASIS_C = (E0.torsion_basis(n) for n in (A, B, C))


class PublicKey(NamedTuple):
    """The images of the three bases under phi, masked."""

    of_order_a: Pair
    of_order_b: Pair
    of_order_c: Pair


class SecretKey(NamedTuple):
    q: int
    masks_a: Sequence[int]
    mask_c: int


class Ciphertext(NamedTuple):
    on_eb: Pair  # of order A
    on_eab: Pair  # of order A
    of_order_c: Pair  # on EB
    masked_message: bytes


def random_unit(n: int) -> int:
    while math.gcd(k := secrets.randbelow(n), n) != 1:
        pass
    return k


def mapped(phi: sidh.Isogeny, points: Pair, masks: Sequence[int]) -> Pair:
    return [mask * phi(point) for mask, point in zip(masks, points, strict=True)]


def interpolated(basis: Pair, images: Pair, q: int) -> sidh.Isogeny:
    """The isogeny of degree q(A - q) with these images, up to its sign. Its two parts meet in the middle."""
    first, _ = sidh.kani(basis, images, q, a)
    _, last = sidh.kani(images, [q * (A - q) * point for point in basis], q, a)
    return last.dual() * first.codomain().isomorphism_to(last.codomain()) * first


def xor_with_key(data: bytes, points: Pair) -> bytes:
    abscissas = b"".join(n.to_bytes(64, "little") for point in points for n in point.x().list())
    return bytes(x ^ y for x, y in zip(data, hashlib.shake_256(abscissas).digest(len(data)), strict=True))


def generate() -> tuple[PublicKey, SecretKey]:
    while math.gcd((q := random_unit(A)) * (A - q), B * C) != 1:
        pass
    # An endomorphism of degree q(A - q)B is phi, and then the dual of an isogeny of degree B.
    theta = deuring.represent_integer(q * (A - q) * B)
    rest = E0.isogeny(deuring.ideal_to_kernel(deuring.order.left_ideal(theta.conjugate(), B)), degree=B)
    phi = interpolated(BASIS_A, mapped(rest * deuring.endomorphism(theta), BASIS_A, [pow(B, -1, A)] * 2), q)

    secret = SecretKey(q, [random_unit(A), random_unit(A)], random_unit(C))
    public = PublicKey(
        mapped(phi, BASIS_A, secret.masks_a),
        mapped(phi, BASIS_B, [random_unit(B)] * 2),
        mapped(phi, BASIS_C, [secret.mask_c] * 2),
    )
    return public, secret


def encrypt(key: PublicKey, message: bytes) -> Ciphertext:
    r, omega = secrets.randbelow(B), random_unit(A)
    while True:
        rows = [[secrets.randbelow(C) for _ in range(2)] for _ in range(2)]
        if math.gcd(rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0], C) == 1:
            break

    def side(of_order_a: Pair, of_order_b: Pair, of_order_c: Pair) -> tuple[Pair, Pair]:
        (R, S), (X, Y) = of_order_b, of_order_c
        psi = R.curve().isogeny(R + r * S, degree=B)
        return mapped(psi, of_order_a, [omega, pow(omega, -1, A)]), [psi(m * X + n * Y) for m, n in rows]

    on_eb, of_order_c = side(BASIS_A, BASIS_B, BASIS_C)
    on_eab, shared = side(*key)
    return Ciphertext(on_eb, on_eab, of_order_c, xor_with_key(message, shared))


def decrypt(key: SecretKey, ciphertext: Ciphertext) -> bytes:
    images = [pow(mask, -1, A) * point for mask, point in zip(key.masks_a, ciphertext.on_eab, strict=True)]
    bottom = interpolated(ciphertext.on_eb, images, key.q)
    return xor_with_key(ciphertext.masked_message, mapped(bottom, ciphertext.of_order_c, [key.mask_c] * 2))


if __name__ == "__main__":
    public_key, secret_key = generate()
    print(decrypt(secret_key, encrypt(public_key, b"A whole scheme in a page or two.")).decode())
