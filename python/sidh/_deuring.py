"""The Deuring correspondence on y^2 = x^3 + x."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, final

from . import _core
from ._curve import Curve
from ._errors import Error, NoSolutionError, NotInOrderError, WrongOrderError
from ._field import Field, checked_field, source_of
from ._ideal import Ideal, Order, checked_ideal
from ._integers import factored, positive, product, show, smooth_order
from ._isogeny import Isogeny, Step, of_steps
from ._point import Point, checked_point
from ._quaternion import Quaternion, QuaternionAlgebra, Rational

if TYPE_CHECKING:
    from ._element import Element


@final
class Deuring:
    """The curve E0: y^2 = x^3 + x over Fp2, for p = 3 mod 4, with its endomorphism ring O0.

    i is (x, y) -> (-x, i*y), j is Frobenius, and a*b is a after b. The kernel of a left ideal is what all its
    elements kill.

    >>> D = Deuring(Field("5*2^248-1"))
    >>> I = D.random_ideal(2**521 - 1)
    >>> phi = D.ideal_to_isogeny(I)
    >>> P, Q = D.curve.torsion_basis(2**248)
    >>> phi(P).weil_pairing(phi(Q), 2**248) == P.weil_pairing(Q, 2**248) ** I.norm()
    True
    """

    __slots__ = ("_algebra", "_core", "_curve", "_tables")

    def __init__(self, field: Field) -> None:
        self._core = checked_field(field)._quadratic_core("the Deuring correspondence")
        self._algebra, self._curve, self._tables = (
            QuaternionAlgebra(field),
            Curve(field, 0),
            self._core.deuring(),
        )

    @property
    def curve(self) -> Curve:
        """E0."""
        return self._curve

    @property
    def algebra(self) -> QuaternionAlgebra:
        """Calling it makes a quaternion."""
        return self._algebra

    @property
    def order(self) -> Order:
        """O0."""
        return self._algebra.maximal_order()

    def represent_integer(self, m: SupportsIndex, rng: random.Random | None = None) -> Quaternion:
        """A random element of O0 with the reduced norm m.

        If m is prime to p and has 20 bits more, there is one, and it is a multiple of no integer.

        >>> Deuring(Field(431)).represent_integer(10**12).reduced_norm()
        1000000000000
        """
        m = positive(m, "the norm")
        try:
            return self._algebra._wrap(self._core.represent_integer(m, source_of(rng).getrandbits(512)))
        except NoSolutionError:
            bits = self._algebra.discriminant().bit_length()
            raise NoSolutionError(
                f"no element of norm {show(m)} was found: that has {m.bit_length()} bits, and should be well above"
                f" p, which has {bits}"
            ) from None

    def random_ideal(self, n: SupportsIndex, rng: random.Random | None = None) -> Ideal:
        """Uniform among the left ideals of O0 whose isogeny is cyclic of degree n. It never factors n."""
        n = positive(n, "the norm")
        if n % self._algebra.discriminant() == 0:
            raise Error("the norm must be prime to p, since the curve has no point of order p")
        return Ideal._wrap(self._algebra, self._core.random_ideal(n, source_of(rng).getrandbits(512)))

    def endomorphism(self, alpha: Quaternion | Rational) -> Isogeny:
        """That of an element of O0 other than 0. It maps every point.

        >>> D = Deuring(Field(431))
        >>> P = D.curve.random_point()
        >>> D.endomorphism(D.algebra([0, 0, 1, 0]))(P).x() == P.x() ** 431
        True
        """
        if (alpha := self._algebra._member(alpha)) not in self.order:
            raise NotInOrderError(f"{alpha} does not lie in O0, so it is no endomorphism")
        if not alpha:
            raise Error("0 is no isogeny")
        return of_steps(_Endomorphism(self, alpha))

    def ideal_to_isogeny(self, ideal: Ideal) -> Isogeny:
        """That of any left ideal of O0, for p = c*2^f - 1 with c < 1024 and f >= 48. It maps E0[2^f].

        Its sign is arbitrary, but the same ideal always gives the same map.
        """
        ideal, points = checked_ideal(self._algebra, ideal), self._algebra.discriminant() + 1
        n, (limit, least) = points & -points, _core.deuring_limits
        if points // n >= limit or n < 2**least:
            raise Error(
                f"ideal_to_isogeny() needs p = c*2^f - 1 with c < {limit} and f >= {least}, but p + 1 is {show(points)}"
            )
        return of_steps(_IdealMap(self, ideal, n))

    def kernel_to_ideal(self, kernel: Point, *, order: SupportsIndex | None = None) -> Ideal:
        """The left ideal that kills a point of smooth order. `order` saves finding that, and is checked.

        >>> D = Deuring(Field(431))
        >>> K = D.curve.torsion_basis(48)[0]
        >>> I = D.kernel_to_ideal(K)
        >>> I.norm(), D.kernel_to_ideal(D.ideal_to_kernel(I)) == I
        (48, True)
        """
        checked_point(self._curve, kernel)
        n = (
            product(smooth_order(kernel._order(None), "the kernel"))
            if order is None
            else positive(order, "the order")
        )
        try:
            return Ideal._wrap(
                self._algebra,
                self._core.kernel_to_ideal(self._tables, kernel._value, factored(n, "the order")),
            )
        except WrongOrderError:
            raise WrongOrderError(f"the kernel {kernel._order_in_words(n)}, not {show(n)}") from None

    def ideal_to_kernel(self, ideal: Ideal) -> Point:
        """A generator of its kernel. That must be cyclic, and its order must be smooth and divide p + 1."""
        ideal = checked_ideal(self._algebra, ideal)
        n = ideal.norm()
        if isinstance(n, int):
            if (self._algebra.discriminant() + 1) % n:
                raise Error(
                    f"the kernel does not lie over {self._curve._field}: {show(n)} does not divide p + 1"
                )
            factored(n, "the norm")
        try:
            with _as_left_ideal():
                return self._curve._point(self._core.ideal_to_kernel(self._tables, ideal._value))
        except WrongOrderError:
            raise WrongOrderError("the kernel is not cyclic: the ideal is an integer times another") from None

    def __eq__(self, other: object) -> bool:
        return self._curve == other._curve if isinstance(other, Deuring) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._curve)

    def __reduce__(self) -> tuple[Any, ...]:
        return Deuring, (self._curve._field,)

    def __repr__(self) -> str:
        return f"Deuring correspondence on {self._curve}"


@contextlib.contextmanager
def _as_left_ideal() -> Iterator[None]:
    try:
        yield
    except NotInOrderError:
        raise NotInOrderError("the lattice must lie in O0, and have O0 as its left order") from None


class _Endomorphism(NamedTuple):
    e0: Deuring
    alpha: Quaternion
    known_on: int = 0

    @property
    def domain(self) -> Curve:
        return self.e0.curve

    @property
    def codomain(self) -> Curve:
        return self.e0.curve

    @property
    def degree(self) -> int:
        return int(self.alpha.reduced_norm())

    def image(self, point: bytes) -> bytes:
        return self.e0._core.endomorphism(self.e0._tables, self.alpha._value, point)

    def scaling_factor(self) -> Element:
        # Frobenius is inseparable, so j and k have none.
        return self.domain._field(self.alpha._value[:2]) / self.alpha._value[4]

    def dual(self) -> list[Step]:
        return [_Endomorphism(self.e0, self.alpha.conjugate())]


class _IdealMap:
    def __init__(self, e0: Deuring, ideal: Ideal, known_on: int) -> None:
        with _as_left_ideal():
            self._map, model = e0._core.ideal_to_isogeny(e0._tables, ideal._value)
        self._e0, self._ideal, self.known_on = e0, ideal, known_on
        self.domain, self.codomain, self.degree = (
            e0.curve,
            Curve._wrap(e0.curve._field, model),
            int(ideal.norm()),
        )

    def image(self, point: bytes) -> bytes:
        try:
            return self._e0._core.ideal_image(self._map, point)
        except WrongOrderError:
            raise _outside(self.domain._point(point), self.known_on) from None

    def scaling_factor(self) -> None:
        return None

    def dual(self) -> list[Step]:
        return [_Adjoint(self)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _IdealMap) and self._ideal == other._ideal

    def __hash__(self) -> int:
        return hash(self._ideal)

    def __reduce__(self) -> tuple[Any, ...]:
        return _IdealMap, (self._e0, self._ideal, self.known_on)


def _outside(point: Point, n: int) -> WrongOrderError:
    return WrongOrderError(
        f"the isogeny of an ideal maps only the {show(n)}-torsion, but the point {point._order_in_words(n)}"
    )


class _Adjoint:
    """The dual of an ideal's isogeny phi, by Weil's pairing: e(dual(R), T) = e(R, phi(T))."""

    def __init__(self, forward: _IdealMap) -> None:
        self._forward, self.degree, self.known_on = forward, forward.degree, forward.known_on
        self.domain, self.codomain = forward.codomain, forward.domain
        self._basis = self.codomain.torsion_basis(self.known_on)
        self._images = [of_steps(forward)(T) for T in self._basis]

    def image(self, point: bytes) -> bytes:
        R, n, (P, Q) = self.domain._point(point), self.known_on, self._basis
        if n * R:
            raise _outside(R, n)
        base = P.weil_pairing(Q, n)
        with_p, with_q = (R.weil_pairing(T, n).log(base, n) for T in self._images)
        return (with_q * P - with_p * Q)._value

    def scaling_factor(self) -> None:
        return None

    def dual(self) -> list[Step]:
        return [self._forward]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Adjoint) and self._forward == other._forward

    def __hash__(self) -> int:
        return hash(self._forward)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Adjoint, (self._forward,)
