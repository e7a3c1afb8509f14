"""Kani's lemma: two isogenies of large degrees, from what a third does to the 2^e-torsion."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from ._errors import DependentPointsError, Error, NotSquareError, WrongOrderError
from ._integers import MOST_BITS, positive, show
from ._isogeny import Isogeny, Step, of_steps
from ._point import Point, checked_point

if TYPE_CHECKING:
    from . import _core
    from ._curve import Curve


class _Diamond(NamedTuple):
    """The arguments of kani()."""

    basis: tuple[Point, Point]
    images: tuple[Point, Point]
    d: int
    e: int


class _Side:
    """One of the two isogenies."""

    known_on = 0

    def __init__(self, diamond: _Diamond, index: int, found: list[tuple[_core.Fp.KaniMap, bytes]]) -> None:
        self._diamond, self._index, self._found = diamond, index, found
        self.domain: Curve = diamond.basis[0]._curve
        self.codomain = self.domain._wrap(self.domain._field, found[index][1])
        self.degree: int = 2**diamond.e - diamond.d if index else diamond.d

    def image(self, point: bytes) -> bytes:
        return self.domain._field._core.kani_image(self._found[self._index][0], self.domain._model, point)

    def scaling_factor(self) -> None:
        return None

    def dual(self) -> list[Step]:
        # The dual, followed by the other side, is another isogeny of degree d(2^e - d) that we know on a basis.
        this, other = of_steps(self), of_steps(_Side(self._diamond, 1 - self._index, self._found))
        basis = self._diamond.basis
        back, _ = kani(
            [this(T) for T in basis], [self.degree * other(T) for T in basis], self.degree, self._diamond.e
        )
        # Two maps of so small a degree that agree on the basis are equal, unless e = 1.
        rng = random.Random(0)
        points = [*basis, *(self.domain.random_point(rng) for _ in range(64 if self._diamond.e == 1 else 0))]
        returned = [(back(this(T)), self.degree * T) for T in points]
        ends = back.codomain().isomorphisms(self.domain)
        return [*(next(end for end in ends if all(end(R) == S for R, S in returned)) * back)._steps]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Side) and (self._diamond, self._index) == (other._diamond, other._index)

    def __hash__(self) -> int:
        return hash(self._diamond)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored_side, (tuple(self._diamond), self._index)


def _restored_side(arguments: tuple[Any, ...], index: int) -> Step:
    return kani(*arguments)[index]._steps[0]


def _pair(points: Sequence[Point]) -> tuple[Point, Point]:
    if not isinstance(points, Sequence) or len(points) != 2 or not isinstance(points[0], Point):
        raise TypeError("kani() takes two pairs of points: a basis, and its image")
    return points[0], checked_point(points[0]._curve, points[1])


def kani(
    basis: Sequence[Point], images: Sequence[Point], d: SupportsIndex, e: SupportsIndex
) -> tuple[Isogeny, Isogeny]:
    """The isogenies of the degrees d and 2^e - d with which one of degree d(2^e - d) begins, for an odd d.

    `basis` is one of the 2^e-torsion, and `images` is what that isogeny makes of it. No degree need be smooth.

    >>> E = Curve(Field("2^4*3^3*5*7*11 - 1"), 6)
    >>> K = E.torsion_basis(7 * 9)[0]
    >>> basis = E.torsion_basis(16)
    >>> phi, psi = kani(basis, [E.isogeny(K)(T) for T in basis], 7, 4)
    >>> phi.degree(), phi(K).order(), psi.degree(), psi(K).order()
    (7, 9, 9, 7)
    """
    diamond = _Diamond(_pair(basis), _pair(images), positive(d, "d"), positive(e, "e"))
    (P, Q), (P2, Q2), d, e = diamond
    if P._curve._field != P2._curve._field:
        raise TypeError("the basis and its image must lie over one field")
    if e > MOST_BITS:
        raise Error(f"no point has the order 2^{e}")
    if d % 2 == 0 or d >= 2**e:
        raise Error(f"d must be odd and below 2^{e}, not {show(d)}")
    try:
        found = P._curve._field._core.kani(
            P._curve._model, P2._curve._model, P._value, P2._value, Q._value, Q2._value, d, e
        )
    except (WrongOrderError, DependentPointsError):
        for name, point in zip(("P", "Q", "P2", "Q2"), (P, Q, P2, Q2), strict=True):
            if 2**e * point:
                raise point._not_killed(name, 2**e) from None
        raise DependentPointsError(f"P and Q are no basis of the 2^{e}-torsion") from None
    except NotSquareError:
        raise
    except Error as error:
        raise type(error)(
            f"no isogeny of degree d(2^{e} - d) with d = {d} takes the basis to these images"
        ) from None
    return of_steps(_Side(diamond, 0, found)), of_steps(_Side(diamond, 1, found))
