"""Primes that no header ships, and what the tests draw over them."""

import random

import sidh
from hypothesis import strategies

TINY = [5, 7, 11, 13, 17, 19, 23, 29, 37, 41, 47, 73]

# p + 1 is smooth. The first three are 1 mod 4.
SMOOTH = [
    "2*3^5*5^2*7^3*11*13^2*29 - 1",
    "15073",
    "2*3^54*5^9*7*59*139 - 1",
    "2^5*3^3*5^3*7*59*101 - 1",
    "2^61*3^21*5*7^2*17*53 - 1",
    "2^127 - 1",
    "5*2^248 - 1",
]

rngs = strategies.integers(0, 2**32).map(random.Random)


def divisor_of(n, rng, bound=1000):
    """Of the part of n that has only primes below the bound."""
    divisor = 1
    for ell in range(2, bound):
        while n % ell == 0:
            n //= ell
            divisor *= ell if rng.random() < 0.7 else 1
    return divisor


def disguised(curve, rng):
    """An isomorphic curve on which no coefficient is zero by design (Silverman, table III.3.1)."""
    F = curve.base_field()
    a1, a2, a3, a4, a6 = curve.a_invariants()
    u, r, s, t = (F.random_element(rng) or F(1) for _ in range(4))
    scaled = [
        (a1 + 2 * s) / u,
        (a2 - s * a1 + 3 * r - s * s) / u**2,
        (a3 + r * a1 + 2 * t) / u**3,
        (a4 - s * a3 + 2 * r * a2 - (t + r * s) * a1 + 3 * r * r - 2 * s * t) / u**4,
        (a6 + r * a4 + r * r * a2 + r**3 - t * a3 - t * t - r * t * a1) / u**6,
    ]
    return sidh.Curve(F, scaled)


def some_supersingular_curve(p, rng):
    """With (p + 1)^2 points."""
    curve = sidh.supersingular_curve(sidh.Field(p))
    for _ in range(rng.randrange(6)):
        curve = rng.choice(curve.isogenies_prime_degree(2)).codomain()
    return disguised(curve, rng) if rng.random() < 0.6 else curve


def some_curve(field, rng):
    """Mostly an ordinary one, on either twist."""
    while True:
        a = field.random_element(rng)
        if a * a != 4:
            curve = sidh.Curve(field, a)
            return disguised(curve.quadratic_twist() if rng.random() < 0.5 else curve, rng)
