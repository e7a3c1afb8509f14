"""Fp and Fp2."""

from __future__ import annotations

import operator
import random
import weakref
from typing import Any, SupportsIndex, final

from . import _core
from ._core import Fp as Core
from ._core import Fp2 as QuadraticCore
from ._element import Element, ElementLike
from ._errors import Error
from ._integers import is_integer, show

_fields: weakref.WeakValueDictionary[tuple[int, int], Field] = weakref.WeakValueDictionary()


def source_of(rng: random.Random | None) -> random.Random:
    if rng is not None and not isinstance(rng, random.Random):
        raise TypeError(f"rng must be a random.Random, not {type(rng).__name__}")
    return random.SystemRandom() if rng is None else rng


def _integer_of(p: SupportsIndex | str) -> int:
    return (
        _core.evaluate(p.encode(errors="replace").decode()) if isinstance(p, str) else int(operator.index(p))
    )


@final
class Field:
    """Fp2 = Fp(i), or with `degree=1` Fp, for any prime from 5 on of up to 3000 bits.

    The prime is an integer or an expression. i^2 is -1 if p = 3 mod 4, and otherwise the least positive
    non-square. Calling the field makes an element, from an integer, a list or text.

    >>> F = Field("2^4*3^3 - 1")
    >>> F
    Finite Field in i of size 431^2
    >>> F([3, 5]), F("5*i + 3"), F(-1)
    (5*i + 3, 5*i + 3, 430)
    >>> Field(13).gen() ** 2
    2
    >>> Field(431, degree=1)
    Finite Field of size 431
    """

    __slots__ = ("__weakref__", "_core", "_degree", "_p", "_zero")
    _core: Core
    _degree: int
    _p: int
    _zero: bytes

    def __new__(cls, p: SupportsIndex | str, degree: SupportsIndex = 2) -> Field:
        p, degree = _integer_of(p), int(operator.index(degree))
        if (known := _fields.get((p, degree))) is not None:
            return known
        if degree not in (1, 2):
            raise Error(f"the degree must be 1 or 2, not {show(degree)}: there are no larger extensions")
        if p.bit_length() > _core.max_prime_bits:
            raise Error(f"p has {p.bit_length()} bits, and the limit is {_core.max_prime_bits}")
        if p < 5:
            raise Error(f"p must be at least 5, not {p}")
        field = object.__new__(Field)
        try:
            field._core = (QuadraticCore if degree == 2 else Core)(p)
        except Error:
            raise Error(f"{p} is not a prime; for a field of p^2 elements, give p itself") from None
        field._p, field._degree, field._zero = p, degree, field._core.element(0, 0)
        return _fields.setdefault((p, degree), field)

    def __call__(self, value: ElementLike = 0) -> Element:
        if isinstance(value, Element):
            return value if value._field == self else self._embed(value)
        if is_integer(value):
            return self._wrap(self._core.element(operator.index(value) % self._p, 0))
        if isinstance(value, str):
            return self._parse(value)
        if not isinstance(value, (list, tuple)):
            raise TypeError(
                f"an element is made from an integer, a list or text, not from {type(value).__name__}"
            )
        if len(value) > self._degree:
            raise Error(f"an element of {self} has {self._degree} coefficients, not {len(value)}")
        parts = [int(self(x)) if isinstance(x, Element) else operator.index(x) % self._p for x in value]
        return self._wrap(self._core.element(*[*parts, 0, 0][:2]))

    def characteristic(self) -> int:
        """p."""
        return self._p

    def degree(self) -> int:
        """1 or 2."""
        return self._degree

    def order(self) -> int:
        """The number of elements.

        >>> Field(7).order()
        49
        """
        return int(self._p**self._degree)

    def zero(self) -> Element:
        """0."""
        return self._wrap(self._zero)

    def one(self) -> Element:
        """1."""
        return self(1)

    def gen(self) -> Element:
        """i, or 1 in Fp.

        >>> Field(431).gen() ** 2 == -1
        True
        """
        return self([0, 1] if self._degree == 2 else 1)

    def random_element(self, rng: random.Random | None = None) -> Element:
        """From the system's source, or repeatably from a `random.Random`.

        >>> F = Field(431)
        >>> F.random_element(random.Random(1)) == F.random_element(random.Random(1))
        True
        """
        return self([source_of(rng).randrange(self._p) for _ in range(self._degree)])

    def backend(self) -> str:
        """The kernels that this processor runs for this prime, such as "x86-64-adx"."""
        return self._core.backend

    def sage(self) -> Any:
        """The same field in SageMath."""
        from . import _sage

        return _sage.field_to_sage(self)

    def __contains__(self, value: object) -> bool:
        return isinstance(value, Element) and value._field == self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Field):
            return NotImplemented
        return self is other or (self._p, self._degree) == (other._p, other._degree)

    def __hash__(self) -> int:
        return hash((self._p, self._degree))

    def __reduce__(self) -> tuple[Any, ...]:
        return Field, (self._p, self._degree)

    def __repr__(self) -> str:
        return (
            f"Finite Field in i of size {self._p}^2"
            if self._degree == 2
            else f"Finite Field of size {self._p}"
        )

    def _wrap(self, value: bytes) -> Element:
        element = object.__new__(Element)
        element._field = self
        element._value = value
        return element

    def _split(self, values: bytes, count: int) -> list[Element]:
        size = len(self._zero)
        return [self._wrap(values[start : start + size]) for start in range(0, count * size, size)]

    def _quadratic_core(self, purpose: str) -> QuadraticCore:
        if not isinstance(self._core, QuadraticCore):
            raise Error(f"{purpose} needs Fp2, not {self}")
        return self._core

    def _embed(self, x: Element) -> Element:
        if x._field._p != self._p:
            raise TypeError(f"an element of {x._field} is none of {self}")
        return self(int(x))

    def _parse(self, text: str) -> Element:
        try:
            return self._wrap(self._core.parse(text.encode(errors="replace").decode()))
        except Error:
            example = "5*i + 3" if self._degree == 2 else "3"
            raise Error(f"{text[:80]!r} does not spell an element of {self}, as {example!r} does") from None


def checked_field(field: object) -> Field:
    if not isinstance(field, Field):
        raise TypeError(f"expected a sidh.Field, not {type(field).__name__}")
    return field
