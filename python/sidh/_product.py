"""Dimension two: isogenies between products of curves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from ._curve import Curve
from ._errors import (
    NotIsotropicError,
    NotSplitError,
    NotSquareError,
    SplitsEarlyError,
    WrongOrderError,
)
from ._integers import MOST_BITS, positive
from ._point import Point, checked_point

if TYPE_CHECKING:
    from . import _core


class Product:
    """The surface E1 x E2. Its points are pairs, and it unpacks into its two curves."""

    __slots__ = ("_curves",)

    def __init__(self, first: Curve, second: Curve) -> None:
        if not isinstance(first, Curve) or not isinstance(second, Curve) or first._field != second._field:
            raise TypeError("a product takes two curves over one field")
        self._curves = (first, second)

    def isogeny(self, kernel: Sequence[Sequence[Point]], e: SupportsIndex) -> ProductIsogeny:
        """The (2^e, 2^e)-isogeny whose kernel two pairs of points generate, if it ends on a product.

        By Kani's lemma it does for the pairs (phi(T), psi(T)), if the two degrees are odd and add up to 2^e.

        >>> E = Curve(Field("2^4*3^3*5*7*11 - 1"), 6)
        >>> phi, psi = E.isogeny(E.torsion_basis(9)[0]), E.isogeny(E.torsion_basis(7)[0])
        >>> P, Q = E.torsion_basis(16)
        >>> Phi = Product(phi.codomain(), psi.codomain()).isogeny([(phi(P), psi(P)), (phi(Q), psi(Q))], 4)
        >>> any(curve.is_isomorphic(E) for curve in Phi.codomain())
        True
        """
        return ProductIsogeny(self, kernel, e)

    def __iter__(self) -> Iterator[Curve]:
        return iter(self._curves)

    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: SupportsIndex) -> Curve:
        return self._curves[index]

    def __eq__(self, other: object) -> bool:
        return self._curves == other._curves if isinstance(other, Product) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._curves)

    def __reduce__(self) -> tuple[Any, ...]:
        return Product, self._curves

    def __repr__(self) -> str:
        return "Product of {} and {}".format(*self._curves)

    def _checked(self, pair: Sequence[Point]) -> tuple[Point, Point]:
        if not isinstance(pair, Sequence) or len(pair) != 2:
            raise TypeError("a point of a product is a pair of points")
        return checked_point(self._curves[0], pair[0]), checked_point(self._curves[1], pair[1])


class ProductIsogeny:
    """What `Product.isogeny()` makes. Calling it maps a pair of points, as a homomorphism.

    Two of these are equal if they were made from the same generators.
    """

    __slots__ = ("_chain", "_codomain", "_domain", "_e", "_kernel", "_map")

    def __init__(self, domain: Product, kernel: Sequence[Sequence[Point]], e: SupportsIndex) -> None:
        if not isinstance(domain, Product) or not isinstance(kernel, Sequence) or len(kernel) != 2:
            raise TypeError("the kernel is a list of two points of a product: [(P1, P2), (Q1, Q2)]")
        self._domain, self._e = domain, positive(e, "e")
        self._kernel = (p1, p2), (q1, q2) = domain._checked(kernel[0]), domain._checked(kernel[1])
        self._map: _core.Fp.ProductMap | None = None
        e1, e2 = domain._curves
        field = e1._field
        try:
            self._chain, models = field._core.product_chain(
                e1._model, e2._model, p1._value, p2._value, q1._value, q2._value, min(self._e, MOST_BITS)
            )
        except (WrongOrderError, NotIsotropicError, SplitsEarlyError, NotSplitError, NotSquareError) as error:
            raise type(error)(self._cause(error)) from None
        self._codomain = Product(Curve._wrap(field, models[0]), Curve._wrap(field, models[1]))

    def domain(self) -> Product:
        """The product that it starts on."""
        return self._domain

    def codomain(self) -> Product:
        """The product that it ends on."""
        return self._codomain

    def __call__(self, point: Sequence[Point]) -> tuple[Point, Point]:
        p1, p2 = self._domain._checked(point)
        (e1, e2), (e3, e4) = self._domain._curves, self._codomain._curves
        core = e1._field._core
        if self._map is None:
            self._map = core.product_map(self._chain)
        p3, p4 = core.product_image(self._map, e1._model, e2._model, p1._value, p2._value)
        return e3._point(p3), e4._point(p4)

    def __eq__(self, other: object) -> bool:
        return self._kernel == other._kernel if isinstance(other, ProductIsogeny) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._kernel)

    def __reduce__(self) -> tuple[Any, ...]:
        return ProductIsogeny, (self._domain, self._kernel, self._e)

    def __repr__(self) -> str:
        return f"(2^{self._e}, 2^{self._e})-isogeny from {self._domain} to {self._codomain}"

    def _cause(self, error: Exception) -> str:
        n = f"2^{self._e}"
        if isinstance(error, WrongOrderError):
            multiple = 2 ** min(self._e, MOST_BITS)
            names = zip(("P1", "P2", "Q1", "Q2"), (*self._kernel[0], *self._kernel[1]), strict=True)
            orders = ", ".join(f"{name} {point._order_in_words(multiple)}" for name, point in names)
            return f"the kernel is not (Z/{n})^2: {orders}"
        if isinstance(error, NotIsotropicError):
            return f"the kernel is not isotropic: its two Weil pairings of order {n} are not inverses"
        if isinstance(error, SplitsEarlyError):
            return f"the chain of length {self._e} is diagonal at first, or meets a product on its way"
        if isinstance(error, NotSplitError):
            return f"the ({n}, {n})-isogeny ends on a Jacobian, not on a product of curves"
        return f"the chain needs a square root that {self._domain[0]._field} lacks"
