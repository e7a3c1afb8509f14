"""Points, with their orders, pairings and logarithms."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, final, overload

from ._element import Element, ElementLike
from ._errors import (
    DependentPointsError,
    Error,
    NotInSubgroupError,
    NotOnCurveError,
    NotSupersingularError,
    WrongOrderError,
)
from ._integers import (
    Factors,
    exact_order,
    is_integer,
    is_integer_zero,
    partly_factored,
    positive,
    product,
    show,
    smooth_order,
)

if TYPE_CHECKING:
    from ._curve import Curve


@final
class Point:
    """A point of a `Curve`. It has P + Q, -P and k * P, and does not mix with the points of another curve.

    >>> E = Curve(Field(431), [0, 1])
    >>> P = E(2, 3)
    >>> P + P, 3 * P - P, P.order()
    ((0 : 1 : 1), (0 : 1 : 1), 6)
    """

    __slots__ = ("_curve", "_value")
    _curve: Curve
    _value: bytes

    def __new__(cls, curve: Curve, coordinates: Sequence[ElementLike]) -> Point:
        from ._curve import Curve

        if not isinstance(curve, Curve):
            raise TypeError(f"expected a sidh.Curve, not {type(curve).__name__}")
        return curve(coordinates)

    def curve(self) -> Curve:
        """Its curve."""
        return self._curve

    def is_zero(self) -> bool:
        """Whether it is the identity."""
        return not self._value

    def xy(self) -> tuple[Element, Element]:
        """Its coordinates. The identity has none: as in SageMath, that is a ZeroDivisionError."""
        if not self._value:
            raise ZeroDivisionError("the identity has no affine coordinates")
        x, y = self._curve._field._split(self._value, 2)
        return x, y

    def x(self) -> Element:
        """Its abscissa."""
        return self.xy()[0]

    def y(self) -> Element:
        """Its ordinate."""
        return self.xy()[1]

    def order(self, *, multiple: SupportsIndex | None = None) -> int:
        """Its order, which may have one prime factor above 2^24. An ordinary curve needs a multiple of it.

        >>> Curve(Field(431), 6).torsion_basis(48)[0].order()
        48
        """
        return exact_order(self._order(multiple))

    def weil_pairing(self, other: Point, n: SupportsIndex) -> Element:
        """The Weil pairing of two points that n kills.

        >>> P, Q = Curve(Field(431), 6).torsion_basis(16)
        >>> (3 * P).weil_pairing(Q, 16) == P.weil_pairing(Q, 16) ** 3
        True
        """
        curve, n = self._curve, positive(n, "n")
        checked_point(curve, other)
        try:
            return curve._field._wrap(
                curve._field._core.weil_pairing(curve._model, self._value, other._value, n)
            )
        except WrongOrderError:
            raise (
                self._not_killed("the first point", n)
                if n * self
                else other._not_killed("the second point", n)
            ) from None

    def tate_pairing(self, other: Point, n: SupportsIndex, k: SupportsIndex | None = None) -> Element:
        """The reduced Tate pairing f_P(Q)^((q - 1)/n) over the field of q elements. n must kill P.

        SageMath's embedding degree k may be given, as 1 or as the degree of the field.

        >>> P, Q = Curve(Field(431), 6).torsion_basis(27)
        >>> P.tate_pairing(Q, 27).multiplicative_order()
        27
        """
        curve, n = self._curve, positive(n, "n")
        field = curve._field
        checked_point(curve, other)
        if k is not None and operator.index(k) not in (1, field._degree):
            raise Error(f"the pairing takes its values in {field}, so k must be 1 or the degree of that")
        if (field.order() - 1) % n:
            raise Error(f"{field} lacks the roots of unity of order {show(n)}")
        try:
            return field._wrap(field._core.tate_pairing(curve._model, self._value, other._value, n))
        except WrongOrderError:
            raise self._not_killed("the first point", n) from None

    @overload
    def log(self, base: Point, *, multiple: SupportsIndex | None = None) -> int: ...
    @overload
    def log(self, base: Sequence[Point], *, multiple: SupportsIndex | None = None) -> tuple[int, int]: ...
    def log(
        self, base: Point | Sequence[Point], *, multiple: SupportsIndex | None = None
    ) -> int | tuple[int, int]:
        """The k with self = kP, or for a basis [P, Q] of some E[n] the (a, b) with self = aP + bQ.

        The order of the base must be smooth. An ordinary curve needs a multiple of it.

        >>> P, Q = Curve(Field(431), 6).torsion_basis(432)
        >>> (100 * P).log(P), (3 * P - Q).log([P, Q])
        (100, (3, 431))
        """
        curve = self._curve
        core = curve._field._core
        if isinstance(base, Point):
            factors = smooth_order(checked_point(curve, base)._order(multiple), "the base")
            try:
                return core.log(curve._model, base._value, self._value, factors)
            except NotInSubgroupError:
                raise NotInSubgroupError(
                    f"{self} is not a multiple of {base}, which has order {show(product(factors))}"
                ) from None

        if not isinstance(base, Sequence) or len(base) != 2:
            raise TypeError("the base of a logarithm is a point, or a list of two")
        p, q = (checked_point(curve, point) for point in base)
        factors = smooth_order(p._order(multiple), "the base")
        n = product(factors)
        try:
            a, b = core.coordinates(curve._model, p._value, q._value, self._value, factors)
        except (WrongOrderError, DependentPointsError):
            if n * q or p.weil_pairing(q, n)._order(n)[0] != factors:
                raise DependentPointsError(
                    f"the first point has order {show(n)}, but the two are not a basis of that torsion"
                ) from None
            raise NotInSubgroupError(
                f"{self} lies outside the {show(n)}-torsion, which the basis spans"
            ) from None
        return a, b

    def sage(self) -> Any:
        """The same point in SageMath."""
        from . import _sage

        return _sage.point_to_sage(self)

    def __add__(self, other: Point) -> Point:
        if not isinstance(other, Point):
            return NotImplemented
        curve = self._curve
        return curve._point(
            curve._field._core.sum(curve._model, self._value, checked_point(curve, other)._value)
        )

    def __radd__(self, other: SupportsIndex) -> Point:
        """0 + P, with which sum() begins."""
        return self if is_integer_zero(other) else NotImplemented

    def __sub__(self, other: Point) -> Point:
        return self + -other if isinstance(other, Point) else NotImplemented

    def __neg__(self) -> Point:
        curve = self._curve
        return curve._point(curve._field._core.negative(curve._model, self._value))

    def __mul__(self, scalar: SupportsIndex) -> Point:
        if not is_integer(scalar):
            return NotImplemented
        curve, k = self._curve, int(operator.index(scalar))
        return curve._point(
            curve._field._core.multiple(curve._model, (-self if k < 0 else self)._value, abs(k))
        )

    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return bool(self._value)

    def __iter__(self) -> Iterator[Element]:
        field = self._curve._field
        return iter((*self.xy(), field(1)) if self else (field(0), field(1), field(0)))

    def __getitem__(self, index: SupportsIndex) -> Element:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Point):
            return self._value == other._value and self._curve == other._curve
        return not self if is_integer_zero(other) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value) if self else 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Point, (self._curve, tuple(self))

    def __repr__(self) -> str:
        return "({} : {} : {})".format(*self)

    def _order(self, multiple: SupportsIndex | None) -> tuple[Factors, int]:
        curve = self._curve
        n = curve._exponent() if multiple is None else positive(multiple, "the multiple")
        try:
            return curve._field._core.order(curve._model, self._value, partly_factored(n))
        except WrongOrderError:
            if multiple is not None:
                raise WrongOrderError(f"the order of the point does not divide {show(n)}") from None
            raise NotSupersingularError(
                "the curve is ordinary, and the package does not count points: "
                "give order() or log() a multiple= of the order, and isogeny() its degree="
            ) from None

    def _order_in_words(self, multiple: int) -> str:
        """For a message, as "has order 2^7", if it can be found."""
        for known in (multiple, None):
            try:
                return f"has order {show(self.order(multiple=known))}"
            except Error:
                continue
        return "has another order"

    def _not_killed(self, name: str, n: int) -> WrongOrderError:
        return WrongOrderError(f"{name} {self._order_in_words(1)}, which does not divide {show(n)}")


def checked_point(curve: Curve, point: object) -> Point:
    if not isinstance(point, Point):
        raise TypeError(f"expected a point, not {type(point).__name__}")
    if point._curve is not curve and point._curve != curve:
        raise NotOnCurveError(f"the point lies on {point._curve}, not on {curve}")
    return point
