"""Isogenies between curves, as sequences of steps. Those here are cyclic quotients and isomorphisms."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from ._element import Element
from ._errors import (
    Error,
    NoModelError,
    NotSquareError,
    NotSupersingularError,
    WrongOrderError,
)
from ._integers import factored, product, show, smooth_order
from ._point import Point, checked_point

if TYPE_CHECKING:
    from . import _core
    from ._curve import Curve


class Step(Protocol):
    """One factor of an isogeny."""

    @property
    def domain(self) -> Curve: ...
    @property
    def codomain(self) -> Curve: ...
    @property
    def degree(self) -> int: ...
    @property
    def known_on(self) -> int:
        """The n for which it maps only the n-torsion, or 0 if it maps every point."""

    def image(self, point: bytes) -> bytes: ...
    def scaling_factor(self) -> Element | None:
        """None if it is not known."""

    def dual(self) -> list[Step]: ...


class _Isomorphism(NamedTuple):
    """It divides x by u^2 and y by u^3, but for a shift."""

    domain: Curve
    codomain: Curve
    u: Element
    degree: int = 1
    known_on: int = 0

    def image(self, point: bytes) -> bytes:
        return self.u._field._core.isomorphic_image(
            self.domain._model, self.codomain._model, self.u._value, point
        )

    def scaling_factor(self) -> Element:
        return self.u

    def dual(self) -> list[Step]:
        return [_Isomorphism(self.codomain, self.domain, ~self.u)]


class _Quotient:
    """By a cyclic group. The generator is an abscissa on the Montgomery model, so it may lie on the twist."""

    __slots__ = ("_chain", "_map", "codomain", "degree", "domain", "kernel")
    known_on = 0

    def __init__(self, domain: Curve, kernel: list[bytes], degree: int) -> None:
        field = domain._field
        try:
            self._chain, model = field._core.chain(domain._model, kernel, factored(degree, "the degree"))
        except NotSquareError:
            raise NoModelError(
                f"the codomain of this isogeny of degree {show(degree)} has no Montgomery model over {field}"
            ) from None
        self.domain, self.kernel, self.degree = domain, kernel, degree
        self.codomain = domain._wrap(field, model)
        self._map: _core.Fp.Map | None = None

    def image(self, point: bytes) -> bytes:
        return self.domain._field._core.image(self._homomorphism(), self.domain._model, point)

    def scaling_factor(self) -> Element:
        field = self.domain._field
        return field._wrap(field._core.scaling_factor(self._homomorphism()))

    def dual(self) -> list[Step]:
        if self.degree > 2:
            self.domain._require_torsion(self.degree, "the dual")
        field = self.domain._field
        try:
            kernel = field._core.dual_kernel(self._chain, self.codomain._model)
        except NotSupersingularError:
            raise Error(
                f"the dual needs the {show(self.degree)}-torsion, which is on neither the curve nor its twist"
            ) from None
        back = _Quotient(self.codomain, kernel, self.degree)
        # The three together must scale the invariant differential as [degree] does.
        u = self.degree / (self.scaling_factor() * back.scaling_factor())
        return [back, _Isomorphism(back.codomain, self.domain, u)]

    def _homomorphism(self) -> _core.Fp.Map:
        if self._map is None:
            self._map = self.domain._field._core.map(self._chain)
        return self._map

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored_quotient, (
            self.domain,
            [self.domain._field._wrap(x) for x in self.kernel],
            self.degree,
        )


def _restored_quotient(domain: Curve, kernel: list[Element], degree: int) -> _Quotient:
    return _Quotient(domain, [x._value for x in kernel], degree)


class Isogeny:
    """What `Curve.isogeny()`, `kani()` and `Deuring` make. Calling it maps a point, and psi * phi composes.

    >>> E = Curve(Field(431), 6)
    >>> P, Q = E.torsion_basis(27)
    >>> phi = E.isogeny(P)
    >>> phi(P).is_zero(), phi(Q).order(), phi.codomain().is_supersingular()
    (True, 27, True)
    """

    __slots__ = ("_steps",)
    _steps: tuple[Step, ...]

    def __init__(self) -> None:
        raise TypeError("an isogeny is made by Curve.isogeny()")

    def domain(self) -> Curve:
        """The curve that it starts on."""
        return self._steps[0].domain

    def codomain(self) -> Curve:
        """The curve that it ends on."""
        return self._steps[-1].codomain

    def degree(self) -> int:
        """Its degree: if it is separable, the order of its kernel."""
        return math.prod(step.degree for step in self._steps)

    def dual(self) -> Isogeny:
        """The isogeny back to the very same curve, with dual * self = [degree].

        It needs the torsion of each cyclic factor's degree on the curve or on its twist.

        >>> E = Curve(Field(431), 6)
        >>> phi, T = E.isogeny(E.torsion_basis(48)[0]), E.random_point()
        >>> (phi.dual() * phi)(T) == 48 * T
        True
        """
        return of_steps(*(back for step in reversed(self._steps) for back in step.dual()))

    def scaling_factor(self) -> Element:
        """The factor by which it pulls back the invariant differential. It is not known in dimension two.

        >>> E = Curve(Field(431), 6)
        >>> phi = E.isogenies_prime_degree(3)[0]
        >>> (phi.dual() * phi).scaling_factor()
        3
        """
        if (factor := self._scaling_factor()) is None:
            raise Error("the scaling factor of an isogeny that comes from dimension two is not known")
        return factor

    def __call__(self, point: Point) -> Point:
        value = checked_point(self.domain(), point)._value
        for step in self._steps:
            value = step.image(value)
        return self.codomain()._point(value)

    def __mul__(self, first: Isogeny) -> Isogeny:
        if not isinstance(first, Isogeny):
            return NotImplemented
        if first.codomain() != self.domain():
            raise Error(
                f"the first isogeny ends on {first.codomain()}, but the second starts on {self.domain()}"
            )
        return of_steps(*first._steps, *self._steps)

    def __neg__(self) -> Isogeny:
        end = self.codomain()
        return isomorphism(end, end, end._field(-1)) * self

    def __eq__(self, other: object) -> bool:
        """Whether they are the same map.

        The difference of two maps of degree d has a degree of at most 4d. If their scaling factors agree, it
        is inseparable, so that p divides its degree. If they agree on a group of points, its order divides
        that degree too.
        """
        if not isinstance(other, Isogeny):
            return NotImplemented
        if self._steps == other._steps:
            return True
        factors = self._scaling_factor(), other._scaling_factor()
        if self._outline() != other._outline() or (None not in factors and factors[0] != factors[1]):
            return False
        curve, bound = self.domain(), 4 * self.degree()
        divisor = 1 if None in factors else curve._field._p
        if bound < divisor:
            return True
        points: Iterable[Point]
        if n := max(step.known_on for step in (*self._steps, *other._steps)):
            points, size = curve.torsion_basis(n), n * n
        else:
            # Unless they agree on all, each point shows a difference with a chance of 1/2 or more.
            rng = random.Random(0)
            points, size = (
                (curve.random_point(rng) for _ in range(128)),
                (math.isqrt(curve._field.order()) - 1) ** 2,
            )
        if any(self(point) != other(point) for point in points):
            return False
        if bound >= divisor * size:
            raise Error(
                f"isogenies of degree {show(self.degree())} are too long to be compared over {curve._field}"
            )
        return True

    def __hash__(self) -> int:
        return hash(self._outline())

    def __reduce__(self) -> tuple[Any, ...]:
        return of_steps, self._steps

    def __repr__(self) -> str:
        return f"Isogeny of degree {show(self.degree())} from {self.domain()} to {self.codomain()}"

    def _scaling_factor(self) -> Element | None:
        total = self.domain()._field.one()
        for step in self._steps:
            if (factor := step.scaling_factor()) is None:
                return None
            total *= factor
        return total

    def _outline(self) -> tuple[Curve, Curve, int]:
        return self.domain(), self.codomain(), self.degree()


def of_steps(*steps: Step) -> Isogeny:
    isogeny = object.__new__(Isogeny)
    isogeny._steps = steps
    return isogeny


def isomorphism(domain: Curve, codomain: Curve, u: Element) -> Isogeny:
    return of_steps(_Isomorphism(domain, codomain, u))


def with_abscissa(domain: Curve, kernel: list[bytes], degree: int) -> Isogeny:
    return of_steps(_Quotient(domain, kernel, degree))


def with_kernel(domain: Curve, kernel: Point | Sequence[Point], degree: int | None) -> Isogeny:
    if isinstance(kernel, Point) or not isinstance(kernel, Sequence):
        point = checked_point(domain, kernel)
        n = product(smooth_order(point._order(None), "the kernel")) if degree is None else degree
        try:
            return with_abscissa(domain, domain._field._core.abscissa(domain._model, point._value), n)
        except WrongOrderError:
            raise WrongOrderError(f"the kernel {point._order_in_words(n)}, not {show(n)}") from None

    # Each generator is mapped through the quotients by those before it.
    isogeny = isomorphism(domain, domain, domain._field.one())
    for generator in kernel:
        point = isogeny(generator)
        if degree is not None and degree * point:
            raise generator._not_killed("a point of the kernel", degree)
        if point or isogeny.degree() == 1:
            isogeny = (
                with_kernel(point._curve, point, product(smooth_order(point._order(degree), "the kernel")))
                * isogeny
            )
    if degree not in (None, isogeny.degree()):
        raise WrongOrderError(f"the kernel has order {show(isogeny.degree())}, not {show(degree or 0)}")
    return isogeny
