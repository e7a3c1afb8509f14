"""Fp and Fp2, and their elements."""

from __future__ import annotations

import builtins
import functools
import operator
import random
import weakref
from collections.abc import Callable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, final, overload

from . import _core
from ._core import Fp as Core
from ._core import Fp2 as QuadraticCore
from ._errors import Error, NotInSubgroupError, NotSquareError, WrongOrderError
from ._integers import (
    Factors,
    exact_order,
    is_integer,
    partly_factored,
    positive,
    product,
    show,
    smooth_order,
)

ElementLike: TypeAlias = "Element | SupportsIndex | str | Sequence[Element | SupportsIndex]"

_fields: weakref.WeakValueDictionary[tuple[int, int], Field] = weakref.WeakValueDictionary()


def source_of(rng: random.Random | None) -> random.Random:
    if rng is not None and not isinstance(rng, random.Random):
        raise TypeError(f"rng must be a random.Random, not {type(rng).__name__}")
    return random.SystemRandom() if rng is None else rng


def _integer_of(p: SupportsIndex | str) -> int:
    if not isinstance(p, str):
        return int(operator.index(p))
    is_negative, magnitude = _core.evaluate(p.encode(errors="replace").decode())
    return -magnitude if is_negative else magnitude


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


def _operator(name: str, reflected: bool = False) -> Callable[[Element, Element | SupportsIndex], Element]:
    methods = {core: getattr(core, name) for core in (Core, QuadraticCore)}

    def apply(self: Element, other: Element | SupportsIndex) -> Element:
        field = self._field
        if type(other) is not Element or other._field is not field:
            other = self._operand(other)
            if other is NotImplemented:
                return NotImplemented  # type: ignore[no-any-return]
        a, b = (other._value, self._value) if reflected else (self._value, other._value)
        return field._wrap(methods[type(field._core)](field._core, a, b))

    return apply


@final
@functools.total_ordering
class Element:
    """An element of a `Field`. It mixes with integers, but not with the elements of another field.

    >>> F = Field(431)
    >>> x = F([3, 5])
    >>> 2 * x + 1, x**-3 * x**3, 1 / x
    (10*i + 7, 1, 190*i + 317)
    >>> x + Field(419).gen()
    Traceback (most recent call last):
    TypeError: elements of Finite Field in i of size 431^2 and of Finite Field in i of size 419^2 do not mix
    """

    __slots__ = ("_field", "_value")
    _field: Field
    _value: bytes

    def __new__(cls, field: Field, value: ElementLike) -> Element:
        return checked_field(field)(value)

    def parent(self) -> Field:
        """Its field."""
        return self._field

    def list(self) -> builtins.list[int]:
        """[a, b] for a + bi, or [a] in Fp.

        >>> Field(431)("5*i + 3").list()
        [3, 5]
        """
        return self._field._core.coefficients(self._value)

    def is_zero(self) -> bool:
        """Whether it is 0."""
        return not self

    def conjugate(self) -> Element:
        """Its p-th power.

        >>> Field(431)([3, 5]).conjugate()
        426*i + 3
        """
        real, *imaginary = self.list()
        return self._field([real, *(-b for b in imaginary)])

    def is_square(self) -> bool:
        """Whether it has a root in its field. Zero has."""
        return self._field._core.is_square(self._value)

    @overload
    def sqrt(self, *, all: Literal[False] = False) -> Element: ...
    @overload
    def sqrt(self, *, all: Literal[True]) -> builtins.list[Element]: ...
    def sqrt(self, *, all: bool = False) -> Element | builtins.list[Element]:
        """The root whose first non-zero coefficient is even, or with `all=True` the list of its roots.

        >>> F = Field(431, degree=1)
        >>> F(9).sqrt(), F(9).sqrt(all=True), F(-1).sqrt(all=True)
        (428, [3, 428], [])
        """
        if not self.is_square():
            if all:
                return []
            raise NotSquareError(f"{self} is not a square in {self._field}")
        root = self._field._wrap(self._field._core.sqrt(self._value))
        return sorted({root, -root}) if all else root

    def multiplicative_order(self) -> int:
        """The least n > 0 with x^n = 1. It may have one prime factor above 2^24.

        >>> Field(431).gen().multiplicative_order()
        4
        """
        return exact_order(self._order(None))

    def log(self, base: ElementLike, order: SupportsIndex | None = None) -> int:
        """The least k with base^k = self. The base needs a smooth order; `order` is any multiple of that.

        >>> w = Field(431)([3, 5])
        >>> (w**1000).log(w)
        1000
        """
        base = member(self._field, base)
        factors = smooth_order(base._order(order), "the base")
        try:
            return self._field._core.unit_log(base._value, self._value, factors)
        except NotInSubgroupError:
            raise NotInSubgroupError(
                f"{self} is not a power of {base}, which has order {show(product(factors))}"
            ) from None

    def sage(self) -> Any:
        """The same element in SageMath."""
        from . import _sage

        return _sage.element_to_sage(self)

    __add__ = _operator("add")
    __radd__ = _operator("add")
    __sub__ = _operator("subtract")
    __rsub__ = _operator("subtract", reflected=True)
    __mul__ = _operator("multiply")
    __rmul__ = _operator("multiply")

    def __truediv__(self, other: Element | SupportsIndex) -> Element:
        divisor = self._operand(other)
        return divisor if divisor is NotImplemented else self * ~divisor

    def __rtruediv__(self, other: SupportsIndex) -> Element:
        dividend = self._operand(other)
        return dividend if dividend is NotImplemented else dividend * ~self

    def __invert__(self) -> Element:
        if not self:
            raise ZeroDivisionError(f"division by zero in {self._field}")
        return self._field._wrap(self._field._core.inverse(self._value))

    def __pow__(self, exponent: SupportsIndex) -> Element:
        k = int(operator.index(exponent))
        base, k = (~self, -k) if k < 0 else (self, k)
        if k > self._field._p:
            k = (k - 1) % (self._field.order() - 1) + 1  # never 0, which would be wrong for the base 0
        return self._field._wrap(self._field._core.power(base._value, k))

    def __neg__(self) -> Element:
        return self._field.zero() - self

    def __pos__(self) -> Element:
        return self

    def __bool__(self) -> bool:
        return self._value != self._field._zero

    def __int__(self) -> int:
        real, *imaginary = self.list()
        if any(imaginary):
            raise Error(f"{self} does not lie in the prime field")
        return real

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Element):
            return self._value == other._value and self._field == other._field
        return self == self._field(other) if is_integer(other) else NotImplemented

    def __lt__(self, other: Element) -> bool:
        """An order for sorting: by the imaginary part, and then the real part."""
        if not isinstance(other, Element):
            return NotImplemented
        return self.list()[::-1] < self._operand(other).list()[::-1]

    def __hash__(self) -> int:
        real, *imaginary = self.list()
        return hash((real, *imaginary)) if any(imaginary) else hash(real)  # as the equal int has

    def __reduce__(self) -> tuple[Any, ...]:
        return Element, (self._field, self.list())

    def __repr__(self) -> str:
        real, imaginary = [*self.list(), 0][:2]
        if not imaginary:
            return str(real)
        return ("i" if imaginary == 1 else f"{imaginary}*i") + (f" + {real}" if real else "")

    def _operand(self, other: object) -> Element:
        """The other side of an operator as an element of this field, or NotImplemented."""
        if isinstance(other, Element):
            if other._field != self._field:
                raise TypeError(f"elements of {self._field} and of {other._field} do not mix")
            return other
        return self._field(other) if is_integer(other) else NotImplemented

    def _order(self, multiple: SupportsIndex | None) -> tuple[Factors, int]:
        if not self:
            raise Error("0 has no multiplicative order")
        p = self._field._p
        if multiple is not None:
            n = positive(multiple, "the order")
        else:
            # The smaller the multiple, the likelier it is that it can be factored.
            n = next((n for n in (p + 1, p - 1) if self**n == 1), p * p - 1)
        try:
            return self._field._core.unit_order(self._value, partly_factored(n))
        except WrongOrderError:
            raise WrongOrderError(f"the order of {self} does not divide {show(n)}") from None


def checked_field(field: object) -> Field:
    if not isinstance(field, Field):
        raise TypeError(f"expected a sidh.Field, not {type(field).__name__}")
    return field


def member(field: Field, value: ElementLike) -> Element:
    """field(value), where an element of Fp does not pass for one of Fp2 without being converted."""
    return field.zero()._operand(value) if isinstance(value, Element) else field(value)
