"""The quaternion algebra of a prime, and its elements."""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, SupportsIndex, final

from . import _core
from ._errors import Error, NoSolutionError
from ._field import Field, checked_field
from ._integers import is_integer, positive, show

if TYPE_CHECKING:
    from ._ideal import Order

Rational = SupportsIndex | Fraction

# Of a numerator or a denominator. That is room for p^4 on the largest prime, and Python still prints it.
_MOST_BITS = 14000


def bounded(integers: Sequence[int]) -> tuple[int, ...]:
    if (bits := max(n.bit_length() for n in integers)) > _MOST_BITS:
        raise Error(f"a coefficient of a quaternion has {bits} bits, and the limit is {_MOST_BITS}")
    return tuple(integers)


def rational(numerator: int, denominator: int) -> int | Fraction:
    value = Fraction(numerator, denominator)
    return value.numerator if value.denominator == 1 else value


def _fraction(value: object) -> Fraction | None:
    if isinstance(value, numbers.Rational):
        # SageMath's rationals have these two as methods.
        parts = [part() if callable(part) else part for part in (value.numerator, value.denominator)]
        return Fraction(int(parts[0]), int(parts[1]))
    return Fraction(operator.index(value)) if is_integer(value) else None


def cornacchia(d: SupportsIndex, m: SupportsIndex) -> tuple[int, int]:
    """The x and y with x^2 + d*y^2 = m, for a prime m.

    >>> cornacchia(1, 13), cornacchia(7, 43)
    ((3, 2), (6, 1))
    """
    d, m = positive(d, "d"), positive(m, "m")
    if m.bit_length() > _core.max_prime_bits:
        raise Error(f"m has {m.bit_length()} bits, and the limit is {_core.max_prime_bits}")
    try:
        x, y = _core.cornacchia(d, m)
    except NoSolutionError:
        raise NoSolutionError(f"x^2 + {d}*y^2 = {m} has no solution") from None
    except Error:
        raise Error(f"m must be a prime, not {show(m)}") from None
    return x, y


@final
class QuaternionAlgebra:
    """The algebra with i^2 = -1, j^2 = -p and k = i*j, for the prime p = 3 mod 4 of a field.

    Calling it makes an element: a number, or [a, b, c, d] and a denominator for (a + bi + cj + dk)/denominator.

    >>> B = QuaternionAlgebra(Field(431))
    >>> i, j, k = B.gens()
    >>> B([0, 1, 1, 0], 2) == (i + j) / 2, j * i, j**2
    (True, -k, -431)
    """

    __slots__ = ("_core", "_field")

    def __init__(self, field: Field) -> None:
        p = checked_field(field)._p
        if p % 4 != 3:
            raise Error(f"the algebra with i^2 = -1 and j^2 = -p needs p = 3 mod 4, but {p} is 1 mod 4")
        self._field = Field(p)
        self._core: _core.Fp2 = self._field._quadratic_core("an algebra")

    def __call__(
        self, value: Quaternion | Rational | Sequence[Rational], denominator: SupportsIndex = 1
    ) -> Quaternion:
        if isinstance(value, Quaternion):
            value = self._member(value).coefficient_tuple()
        given = value if isinstance(value, (list, tuple)) else [value, 0, 0, 0]
        parts = [part for x in given if (part := _fraction(x)) is not None]
        if len(given) != 4 or len(parts) != 4:
            raise TypeError("a quaternion is made from a rational number, or from a list of four")
        common = math.lcm(*(part.denominator for part in parts))
        integers = [*(int(part * common) for part in parts), common * int(operator.index(denominator))]
        if integers[4] == 0:
            raise ZeroDivisionError("the denominator of a quaternion is zero")
        return self._wrap(self._core.quaternion(bounded(integers)))

    def gens(self) -> tuple[Quaternion, Quaternion, Quaternion]:
        """i, j and k."""
        return self([0, 1, 0, 0]), self([0, 0, 1, 0]), self([0, 0, 0, 1])

    def discriminant(self) -> int:
        """p."""
        return self._field._p

    def maximal_order(self) -> Order:
        """O0, with the basis 1, i, (i + j)/2 and (1 + k)/2."""
        from ._ideal import Order

        return Order._wrap(self, self._core.standard_order())

    def __eq__(self, other: object) -> bool:
        return self._field == other._field if isinstance(other, QuaternionAlgebra) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._field)

    def __reduce__(self) -> tuple[Any, ...]:
        return QuaternionAlgebra, (self._field,)

    def __repr__(self) -> str:
        return f"Quaternion Algebra (-1, -{self._field._p}) with base ring Rational Field"

    def _wrap(self, value: Sequence[int]) -> Quaternion:
        element = object.__new__(Quaternion)
        element._algebra, element._value = self, bounded(value)
        return element

    def _member(self, value: object) -> Quaternion:
        """A quaternion of this algebra, or a number as one."""
        if isinstance(value, Quaternion):
            if value._algebra != self:
                raise TypeError(f"an element of {value._algebra} is none of {self}")
            return value
        if (number := _fraction(value)) is None:
            raise TypeError(f"expected a quaternion or a rational number, not {type(value).__name__}")
        return self(number)


def is_operand(value: object) -> bool:
    return isinstance(value, Quaternion) or _fraction(value) is not None


@final
class Quaternion:
    """An element of a `QuaternionAlgebra`. It has + - * / and **, also with integers and fractions.

    >>> alpha = QuaternionAlgebra(Field(431))([1, 2, 0, 1], 2)
    >>> alpha, alpha.reduced_norm(), alpha * alpha.conjugate() == 109
    (1/2 + i + 1/2*k, 109, True)
    """

    __slots__ = ("_algebra", "_value")
    _algebra: QuaternionAlgebra
    _value: tuple[int, ...]  # four numerators and a denominator, in lowest terms

    def __init__(self) -> None:
        raise TypeError("a quaternion is made by calling its algebra")

    def parent(self) -> QuaternionAlgebra:
        """Its algebra."""
        return self._algebra

    def coefficient_tuple(self) -> tuple[int | Fraction, ...]:
        """Those of 1, i, j and k."""
        return tuple(rational(n, self._value[4]) for n in self._value[:4])

    def conjugate(self) -> Quaternion:
        """With i, j and k negated. As an endomorphism, it is the dual."""
        return self.reduced_trace() - self

    def reduced_norm(self) -> int | Fraction:
        """Its product with its conjugate. As an endomorphism, it has this degree."""
        return rational(*self._algebra._core.reduced_norm(self._value))

    def reduced_trace(self) -> int | Fraction:
        """Its sum with its conjugate."""
        return rational(2 * self._value[0], self._value[4])

    def __add__(self, other: Quaternion | Rational) -> Quaternion:
        if not is_operand(other):
            return NotImplemented
        algebra = self._algebra
        return algebra._wrap(algebra._core.quaternion_sum(self._value, algebra._member(other)._value))

    __radd__ = __add__

    def __neg__(self) -> Quaternion:
        return self._algebra._wrap([*(-n for n in self._value[:4]), self._value[4]])

    def __sub__(self, other: Quaternion | Rational) -> Quaternion:
        return self + -self._algebra._member(other) if is_operand(other) else NotImplemented

    def __rsub__(self, other: Rational) -> Quaternion:
        return -self + other

    def __mul__(self, other: Quaternion | Rational) -> Quaternion:
        if not is_operand(other):
            return NotImplemented
        algebra = self._algebra
        return algebra._wrap(algebra._core.quaternion_product(self._value, algebra._member(other)._value))

    def __rmul__(self, other: Rational) -> Quaternion:
        return self * other if is_operand(other) else NotImplemented

    def __invert__(self) -> Quaternion:
        if not self:
            raise ZeroDivisionError("the quaternion 0 has no inverse")
        return self._algebra._wrap(self._algebra._core.quaternion_inverse(self._value))

    def __truediv__(self, other: Quaternion | Rational) -> Quaternion:
        return self * ~self._algebra._member(other) if is_operand(other) else NotImplemented

    def __rtruediv__(self, other: Rational) -> Quaternion:
        return ~self * other

    def __pow__(self, exponent: SupportsIndex) -> Quaternion:
        k = operator.index(exponent)
        base, power = ~self if k < 0 else self, self._algebra(1)
        for bit in f"{abs(k):b}":
            power = power * power * base if bit == "1" else power * power
        return power

    def __bool__(self) -> bool:
        return any(self._value[:4])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Quaternion):
            return (self._algebra, self._value) == (other._algebra, other._value)
        number = _fraction(other)
        return NotImplemented if number is None else self.coefficient_tuple() == (number, 0, 0, 0)

    def __hash__(self) -> int:
        return hash(self._value if any(self._value[1:4]) else self.coefficient_tuple()[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return self._algebra._wrap, (self._value,)

    def __repr__(self) -> str:
        pairs = zip(self.coefficient_tuple(), ("", "i", "j", "k"), strict=True)
        terms = [
            f"{x}*{unit}".rstrip("*") if abs(x) != 1 or not unit else str(x)[:-1] + unit
            for x, unit in pairs
            if x
        ]
        return " + ".join(terms).replace("+ -", "- ") or "0"
