"""Orders and degrees, which users give as plain integers."""

from __future__ import annotations

import functools
import math
import operator
from typing import SupportsIndex, TypeGuard

from . import _core
from ._errors import Error, NotSmoothError

Factors = list[tuple[int, int]]

# No group here has more than (p + 1)^2 elements.
MOST_BITS = 2 * _core.max_prime_bits + 2


def is_integer(value: object) -> TypeGuard[SupportsIndex]:
    """As isinstance(value, SupportsIndex), which takes many microseconds before Python 3.12."""
    return hasattr(type(value), "__index__")


def is_integer_zero(value: object) -> bool:
    """SageMath's scripts write 0 for the identity of a curve."""
    return is_integer(value) and operator.index(value) == 0


def positive(value: SupportsIndex, name: str) -> int:
    n = int(operator.index(value))
    if n < 1:
        raise Error(f"{name} must be positive, not {show(n)}")
    if n.bit_length() > MOST_BITS:
        raise Error(f"{name} has {n.bit_length()} bits, which is more than any order has")
    return n


@functools.lru_cache(maxsize=1024)
def partly_factored(n: int) -> tuple[Factors, int]:
    """The powers of the primes below 2^24, and the rest. A rest that is a prime ends the search early."""
    for bound_bits in (12, 18, 24):
        factors, rest = _core.factor(n, bound_bits)
        if rest == 1 or _core.is_prime(rest):
            break
    return factors, rest


def factored(n: int, name: str) -> Factors:
    factors, rest = partly_factored(n)
    if rest != 1:
        raise NotSmoothError(f"{name} {show(n)} is not smooth: it has a prime factor above 2^24")
    return factors


def product(factors: Factors) -> int:
    return math.prod(prime**exponent for prime, exponent in factors)


def exact_order(order: tuple[Factors, int]) -> int:
    """From what the library finds, whose rest is only a multiple of the order's."""
    factors, rest = order
    if rest != 1 and not _core.is_prime(rest):
        raise NotSmoothError(
            f"the order is not smooth, and the package cannot factor {show(rest)} to find it"
        )
    return product(factors) * rest


def smooth_order(order: tuple[Factors, int], name: str) -> Factors:
    factors, rest = order
    if rest != 1:
        raise NotSmoothError(f"the order of {name} is not smooth: it has a prime factor above 2^24")
    return factors


def show(n: int) -> str:
    """For a message, with the powers of small primes.

    >>> show(2**7), show(12), show(5), show(-3)
    ('2^7', '2^2*3', '5', '-3')
    """
    if n.bit_length() > MOST_BITS:
        return f"a number of {n.bit_length()} bits"
    if n < 2:
        return str(n)
    factors, rest = _core.factor(n, 12)
    parts = [f"{prime}^{exponent}" if exponent > 1 else str(prime) for prime, exponent in factors]
    return "*".join(parts if rest == 1 else [*parts, str(rest)])
