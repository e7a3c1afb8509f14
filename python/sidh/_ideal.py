"""Orders and ideals: the lattices of a quaternion algebra."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, SupportsIndex

from ._errors import Error, NotInOrderError
from ._integers import positive
from ._quaternion import (
    Quaternion,
    QuaternionAlgebra,
    Rational,
    bounded,
    is_operand,
    rational,
)

if TYPE_CHECKING:
    from typing_extensions import Self


class Ideal:
    """A lattice of quaternions, as `Order.left_ideal()` makes it.

    It has I + J, I * J, products with a quaternion on either side, `alpha in I`, and ==.

    >>> B = QuaternionAlgebra(Field(431))
    >>> I = B.maximal_order().left_ideal(B([1, 0, 1, 0]), 27)
    >>> I.norm(), I * I.conjugate() == 27 * I.left_order()
    (27, True)
    """

    __slots__ = ("_algebra", "_value")
    _algebra: QuaternionAlgebra
    _value: tuple[tuple[int, ...], ...]

    def __init__(self) -> None:
        raise TypeError("orders and ideals are made from QuaternionAlgebra.maximal_order(), or Deuring.order")

    def quaternion_algebra(self) -> QuaternionAlgebra:
        """Its algebra."""
        return self._algebra

    def basis(self) -> tuple[Quaternion, ...]:
        """Hermite's: the first element is rational, the second lies in Q(i), and the third has no k."""
        return tuple(map(self._algebra._wrap, self._value))

    def reduced_basis(self) -> tuple[Quaternion, ...]:
        """A basis of short elements, by LLL."""
        return tuple(map(self._algebra._wrap, self._algebra._core.reduced_basis(self._value)))

    def norm(self) -> int | Fraction:
        """The greatest common divisor of its elements' reduced norms. It is the degree of its isogeny."""
        return rational(*self._algebra._core.lattice_norm(self._value))

    def conjugate(self) -> Ideal:
        """The conjugates of its elements."""
        return self._ideal(self._algebra._core.lattice_conjugate(self._value))

    def left_order(self) -> Order:
        """The x with x * I in I."""
        return self.conjugate().right_order()

    def right_order(self) -> Order:
        """The x with I * x in I. It is the endomorphism ring of the isogeny's codomain."""
        return Order._wrap(self._algebra, self._algebra._core.right_order(self._value))

    def intersection(self, other: Ideal) -> Ideal:
        """The elements of both. That of two orders is an order."""
        common = self._algebra._core.intersection(self._value, checked_ideal(self._algebra, other)._value)
        return (Order if isinstance(self, Order) and isinstance(other, Order) else Ideal)._wrap(
            self._algebra, common
        )

    def is_equivalent(self, other: Ideal) -> bool:
        """Whether the other is this one times a quaternion on the right. Their isogenies then have one codomain.

        >>> B = QuaternionAlgebra(Field(431))
        >>> I = B.maximal_order().left_ideal(B([1, 0, 1, 0]), 27)
        >>> I.is_equivalent(I * B([1, 2, 3, 4])), I.is_equivalent(B.maximal_order())
        (True, False)
        """
        return self._algebra._core.are_equivalent(self._value, checked_ideal(self._algebra, other)._value)

    def __contains__(self, value: object) -> bool:
        if not is_operand(value) or (isinstance(value, Quaternion) and value._algebra != self._algebra):
            return False
        return self._algebra._core.lattice_contains(self._value, self._algebra._member(value)._value)

    def __add__(self, other: Ideal) -> Ideal:
        if not isinstance(other, Ideal):
            return NotImplemented
        return self._ideal(
            self._algebra._core.lattice_sum(self._value, checked_ideal(self._algebra, other)._value)
        )

    def __mul__(self, other: Ideal | Quaternion | Rational) -> Ideal:
        core = self._algebra._core
        if isinstance(other, Ideal):
            return self._ideal(core.lattice_product(self._value, checked_ideal(self._algebra, other)._value))
        if not is_operand(other):
            return NotImplemented
        if not (factor := self._algebra._member(other)):
            raise Error("an ideal cannot be multiplied by zero")
        return self._ideal(core.lattice_multiple(self._value, factor._value))

    def __rmul__(self, other: Quaternion | Rational) -> Ideal:
        if not is_operand(other):
            return NotImplemented
        return (self.conjugate() * self._algebra._member(other).conjugate()).conjugate()

    def __truediv__(self, other: Quaternion | Rational) -> Ideal:
        return self * ~self._algebra._member(other) if is_operand(other) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ideal):
            return NotImplemented
        return (self._algebra, self._value) == (other._algebra, other._value)

    def __hash__(self) -> int:
        return hash(self._value)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._wrap, (self._algebra, self._value)

    def __repr__(self) -> str:
        return f"Fractional ideal {self.basis()}"

    @classmethod
    def _wrap(cls, algebra: QuaternionAlgebra, basis: Sequence[Sequence[int]]) -> Self:
        ideal = object.__new__(cls)
        ideal._algebra, ideal._value = algebra, tuple(map(bounded, basis))
        return ideal

    def _ideal(self, basis: Sequence[Sequence[int]]) -> Ideal:
        return Ideal._wrap(self._algebra, basis)


class Order(Ideal):
    """A lattice that is a ring. It is also its own unit ideal."""

    __slots__ = ()

    def left_ideal(self, alpha: Quaternion | Rational, n: SupportsIndex) -> Ideal:
        """O * alpha + O * n, for an element alpha of the order."""
        alpha, n = self._algebra._member(alpha), positive(n, "n")
        if alpha not in self:
            raise NotInOrderError(f"{alpha} does not lie in the order")
        return self._ideal(self._algebra._core.left_ideal(self._value, alpha._value, n))

    def __repr__(self) -> str:
        return f"Order of {self._algebra} with basis {self.basis()}"


def checked_ideal(algebra: QuaternionAlgebra, ideal: object) -> Ideal:
    if not isinstance(ideal, Ideal):
        raise TypeError(f"expected a sidh.Ideal, not {type(ideal).__name__}")
    if ideal._algebra != algebra:
        raise TypeError(f"an ideal of {ideal._algebra} is none of {algebra}")
    return ideal
