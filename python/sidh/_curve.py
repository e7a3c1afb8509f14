"""Elliptic curves."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, final, overload

from . import _core, _isogeny
from ._element import Element, ElementLike, member
from ._errors import (
    Error,
    NoModelError,
    NotIsomorphicError,
    NotOnCurveError,
    NotSquareError,
    NotSupersingularError,
    SingularCurveError,
)
from ._field import Field, checked_field, source_of
from ._integers import factored, is_integer_zero, positive, show
from ._point import Point, checked_point


@final
class Curve:
    """An elliptic curve that has a Montgomery model over its field, as those of isogeny-based schemes do.

    One value A gives y^2 = x^3 + Ax^2 + x. A list is [a4, a6] or [a1, a2, a3, a4, a6], and points have the
    coordinates of that equation. Calling the curve makes a point.

    >>> F = Field(431)
    >>> Curve(F, 6)
    Elliptic Curve defined by y^2 = x^3 + 6*x^2 + x over Finite Field in i of size 431^2
    >>> E = Curve(F, [0, 1])
    >>> E(2, 3), 6 * E(2, 3)
    ((2 : 3 : 1), (0 : 1 : 0))
    """

    __slots__ = ("_field", "_model", "_supersingular")
    _field: Field
    _model: bytes
    _supersingular: bool | None

    def __new__(cls, field: Field, coefficients: ElementLike | Sequence[ElementLike]) -> Curve:
        checked_field(field)
        given: Sequence[ElementLike]
        if isinstance(coefficients, (str, bytes)) or not isinstance(coefficients, Sequence):
            given = [0, coefficients, 0, 1, 0]
        elif len(coefficients) in (2, 5):
            given = [0, 0, 0, *coefficients][-5:]
        else:
            raise Error(f"a curve takes A, [a4, a6] or [a1, a2, a3, a4, a6], not {len(coefficients)} values")
        invariants = [member(field, a) for a in given]
        try:
            return cls._wrap(field, field._core.curve(b"".join(a._value for a in invariants)))
        except SingularCurveError:
            raise SingularCurveError(f"{_equation(invariants)} is singular") from None
        except NotSquareError:
            raise NoModelError(f"{_equation(invariants)} has no Montgomery model over {field}") from None

    @staticmethod
    def from_j(field: Field, j: ElementLike) -> Curve:
        """The curve that SageMath's `EllipticCurve(j=j)` gives. The torsion may lie on its twist.

        >>> Curve.from_j(Field(431), 1728).a_invariants()
        (0, 0, 0, 1, 0)
        """
        j = member(checked_field(field), j)
        try:
            return Curve._wrap(field, field._core.curve_from_j(j._value))
        except NotSquareError:
            raise NoModelError(f"the curve with j = {j} has no Montgomery model over {field}") from None

    def base_field(self) -> Field:
        """Its field."""
        return self._field

    def a_invariants(self) -> tuple[Element, ...]:
        """(a1, a2, a3, a4, a6)."""
        return tuple(self._field._split(self._model, 5))

    def j_invariant(self) -> Element:
        """The same for all curves that are isomorphic over some extension.

        >>> Curve(Field(431), 6).j_invariant()
        19
        """
        return self._field._wrap(self._field._core.j_invariant(self._model))

    def is_supersingular(self) -> bool:
        """A "no" is certain, and a "yes" is wrong with a chance below 2^-128.

        >>> Curve(Field(431), 6).is_supersingular(), Curve(Field(431), 5).is_supersingular()
        (True, False)
        """
        if self._supersingular is None:
            self._supersingular = self._field._core.is_supersingular(self._model)
        return self._supersingular

    def order(self) -> int:
        """The number of points of a supersingular curve. There is no point counting for the others.

        >>> E = Curve(Field(431), 6)
        >>> E.order() == 432**2, E.quadratic_twist().order() == 430**2
        (True, True)
        """
        self._require_supersingular("counting points")
        return int(self._exponent() ** self._field._degree)

    cardinality = order

    def quadratic_twist(self) -> Curve:
        """Its twist by a non-square.

        >>> Curve(Field(431, degree=1), 6).quadratic_twist().a_invariants()
        (0, 425, 0, 1, 0)
        """
        return self._wrap(self._field, self._field._core.quadratic_twist(self._model))

    def __call__(self, *coordinates: ElementLike | Point | Sequence[ElementLike]) -> Point:
        given: Sequence[Any] = coordinates
        if len(given) == 1:
            if isinstance(given[0], Point):
                return checked_point(self, given[0])
            if is_integer_zero(given[0]):
                return self.zero()
            if isinstance(given[0], (list, tuple)):
                given = given[0]
        if len(given) not in (2, 3):
            raise TypeError("a point takes (x, y), (x, y, z), or 0 for the identity")
        x, y, z = [member(self._field, value) for value in [*given, 1][:3]]
        if y and not x and not z:
            return self.zero()
        if z:
            scale = ~z
            value = (x * scale)._value + (y * scale)._value
            if self._field._core.contains(self._model, value):
                return self._point(value)
        raise NotOnCurveError(f"({x} : {y} : {z}) is not a point of {self}")

    def zero(self) -> Point:
        """The identity."""
        return self._point(b"")

    @overload
    def lift_x(self, x: ElementLike, all: Literal[False] = False) -> Point: ...
    @overload
    def lift_x(self, x: ElementLike, all: Literal[True]) -> list[Point]: ...
    def lift_x(self, x: ElementLike, all: bool = False) -> Point | list[Point]:
        """The point with this abscissa and the lesser ordinate, or with `all=True` the list of all.

        >>> E = Curve(Field(431), [0, 1])
        >>> E.lift_x(2), E.lift_x(2, all=True)
        ((2 : 3 : 1), [(2 : 3 : 1), (2 : 428 : 1)])
        """
        x = member(self._field, x)
        try:
            point = self._point(self._field._core.lift_x(self._model, x._value))
        except NotOnCurveError:
            if all:
                return []
            raise NotOnCurveError(f"x = {x} belongs to the quadratic twist, not to {self}") from None
        points = sorted({point, -point}, key=Point.y)
        return points if all else points[0]

    def random_point(self, rng: random.Random | None = None) -> Point:
        """A point other than the identity, from the system's source or from a `random.Random`."""
        while True:
            points = self.lift_x(self._field.random_element(rng), all=True)
            if points := points[source_of(rng).randrange(2) :]:
                return points[0]

    def torsion_basis(self, n: SupportsIndex) -> tuple[Point, Point]:
        """Two points that generate E[n], for a smooth n. The same curve always gives the same two.

        >>> E = Curve(Field(431), 6)
        >>> P, Q = E.torsion_basis(27)
        >>> P.weil_pairing(Q, 27).multiplicative_order()
        27
        >>> E.torsion_basis(5)
        Traceback (most recent call last):
        sidh.Error: the 5-torsion lies on the quadratic twist of this curve, not on the curve itself
        """
        n = positive(n, "n")
        if n == 1:
            return self.zero(), self.zero()
        if n == 2:
            points = self._field._core.two_torsion(self._model)
            if len(points) == 1:
                raise Error(f"only one point of order 2 is defined over {self._field}")
            return self._point(points[1]), self._point(points[0])
        core = self._field._quadratic_core(f"a basis of the {show(n)}-torsion")
        factors = factored(n, "the order")
        self._require_torsion(n, "a torsion basis")
        if self._exponent() % n:
            raise Error(
                f"the {show(n)}-torsion lies on the quadratic twist of this curve, not on the curve itself"
            )
        p, q = core.torsion_basis(self._model, factors)
        return self._point(p), self._point(q)

    def isogeny(
        self, kernel: Point | Sequence[Point], *, degree: SupportsIndex | None = None
    ) -> _isogeny.Isogeny:
        """The quotient by the group that a point, or a list of points, generates. Its order must be smooth.

        `degree` saves finding that order, and is checked. The codomain is y^2 = x^3 + ABx^2 + B^2x,
        with B = 1 wherever that is the right twist.

        >>> E = Curve(Field(431), 6)
        >>> P, Q = E.torsion_basis(16)
        >>> E.isogeny(P).degree(), E.isogeny([P, 4 * Q]).degree()
        (16, 64)
        >>> E.isogeny(2 * P, degree=16)
        Traceback (most recent call last):
        sidh.WrongOrderError: the kernel has order 2^3, not 2^4
        """
        return _isogeny.with_kernel(self, kernel, None if degree is None else positive(degree, "the degree"))

    def isogenies_prime_degree(self, ell: SupportsIndex) -> list[_isogeny.Isogeny]:
        """All isogenies of a prime degree below 1024 that are defined over the field.

        An odd degree needs a supersingular curve, and must divide p + 1, or over Fp2 p - 1.

        >>> len(Curve(Field(431), 6).isogenies_prime_degree(5))
        6
        """
        ell = prime_degree(self._field, ell)
        if ell > 2:
            self._require_supersingular("an isogeny of odd prime degree with no kernel given")
        kernels = self._field._core.kernels(self._model, ell)
        return [_isogeny.with_abscissa(self, kernel, ell) for kernel in kernels]

    def isomorphisms(self, other: Curve) -> list[_isogeny.Isogeny]:
        """All isomorphisms to another curve over the field. Between equal curves, the first is the identity."""
        if not isinstance(other, Curve) or other._field != self._field:
            raise TypeError(f"expected a curve over {self._field}")
        scales = self._field._core.isomorphism_scales(self._model, other._model)
        return [_isogeny.isomorphism(self, other, u) for u in sorted(map(self._field._wrap, scales))]

    def automorphisms(self) -> list[_isogeny.Isogeny]:
        """Its isomorphisms to itself.

        >>> len(Curve(Field(431), 0).automorphisms())
        4
        """
        return self.isomorphisms(self)

    def is_isomorphic(self, other: Curve) -> bool:
        """Whether they are over their field. Twists are not."""
        return bool(self.isomorphisms(other))

    def isomorphism_to(self, other: Curve) -> _isogeny.Isogeny:
        """The first of `isomorphisms()`.

        >>> F = Field(431)
        >>> E = Curve(F, [0, 1])
        >>> E.isomorphism_to(Curve(F, [0, 64]))(E(2, 3)).curve().a_invariants()
        (0, 0, 0, 0, 64)
        """
        if found := self.isomorphisms(other):
            return found[0]
        j, other_j = self.j_invariant(), other.j_invariant()
        cause = (
            f"they are twists, with j = {j}" if j == other_j else f"their j-invariants are {j} and {other_j}"
        )
        raise NotIsomorphicError(f"the curves are not isomorphic over their field: {cause}")

    def sage(self) -> Any:
        """The same curve in SageMath."""
        from . import _sage

        return _sage.curve_to_sage(self)

    def __contains__(self, point: object) -> bool:
        return isinstance(point, Point) and point._curve == self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Curve):
            return NotImplemented
        return self._model == other._model and self._field == other._field

    def __hash__(self) -> int:
        return hash(self._model)

    def __reduce__(self) -> tuple[Any, ...]:
        return Curve, (self._field, self.a_invariants())

    def __repr__(self) -> str:
        return f"Elliptic Curve defined by {_equation(self.a_invariants())} over {self._field}"

    @staticmethod
    def _wrap(field: Field, model: bytes) -> Curve:
        curve = object.__new__(Curve)
        curve._field, curve._model, curve._supersingular = field, model, None
        return curve

    def _point(self, value: bytes) -> Point:
        point = object.__new__(Point)
        point._curve = self
        point._value = value
        return point

    def _exponent(self) -> int:
        """What kills every point, if the curve is supersingular."""
        return self._field._core.exponent(self._model)

    def _require_supersingular(self, purpose: str) -> None:
        if not self.is_supersingular():
            raise NotSupersingularError(
                f"{purpose} needs a supersingular curve, but that with j = {self.j_invariant()} is ordinary"
            )

    def _require_torsion(self, n: int, purpose: str) -> None:
        self._require_supersingular(purpose)
        require_torsion(self._field, n)


def require_torsion(field: Field, n: int) -> None:
    """That the supersingular curves or their twists have points of order n."""
    p = field._p
    if (p + 1) % n and ((p - 1) % n or field._degree == 1):
        cause = "divides neither p + 1 nor p - 1" if field._degree == 2 else "does not divide p + 1"
        raise Error(f"the {show(n)}-torsion lies on neither the curve nor its twist: {show(n)} {cause}")


def prime_degree(field: Field, value: SupportsIndex) -> int:
    ell = positive(value, "the degree")
    if ell >= _core.neighbour_degree_limit or not _core.is_prime(ell):
        raise Error(f"the degree must be a prime below {_core.neighbour_degree_limit}, not {show(ell)}")
    require_torsion(field, ell)
    return ell


def supersingular_curve(field: Field) -> Curve:
    """A supersingular curve over Fp2 with (p + 1)^2 points, for any prime.

    It is y^2 = x^3 + x if p = 3 mod 4.

    >>> E = supersingular_curve(Field(15073))
    >>> (15074 * E.random_point()).is_zero()
    True
    """
    return Curve._wrap(
        field, checked_field(field)._quadratic_core("supersingular_curve").supersingular_curve()
    )


def _equation(invariants: Sequence[Element]) -> str:
    def term(a: Element, monomial: str) -> str:
        text = str(a).replace(" ", "")
        text = f"({text})" if "+" in text else text
        if not a or not monomial:
            return f" + {text}" if a else ""
        return f" + {monomial}" if a == 1 else f" + {text}*{monomial}"

    a1, a2, a3, a4, a6 = invariants
    return f"y^2{term(a1, 'x*y')}{term(a3, 'y')} = x^3{term(a2, 'x^2')}{term(a4, 'x')}{term(a6, '')}"
