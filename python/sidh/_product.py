"""Dimension two: isogenies between products of curves."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeVar

from ._curve import Curve
from ._element import Element
from ._errors import (
    NotIsotropicError,
    NotSplitError,
    NotSquareError,
    WrongOrderError,
)
from ._integers import MOST_BITS, positive
from ._point import Point, checked_point

if TYPE_CHECKING:
    from . import _core

_Kernel = tuple[tuple[Point, Point], tuple[Point, Point]]
_Result = TypeVar("_Result")


class Jacobian(NamedTuple):
    """The Jacobian of a curve of genus 2, up to a twist, as `Product.jacobian()` gives it."""

    theta_null: tuple[Element, ...]
    """Its null point in theta coordinates of level 2."""
    rosenhain_invariants: tuple[Element, ...]
    """The a, b and c of one equation y^2 = x(x - 1)(x - a)(x - b)(x - c) for the curve."""
    igusa_clebsch_invariants: tuple[Element, ...]
    """I2, I4, I6 and I10 of that quintic."""
    absolute_invariants: tuple[Element, ...]
    """I4 I6/I10, I2^3 I4/I10 and I2^2 I6/I10, which are the same for each equation."""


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

    def jacobian(self, kernel: Sequence[Sequence[Point]], e: SupportsIndex) -> Jacobian:
        """The codomain of that isogeny, if it is no product.

        >>> E = Curve(Field(431), 6)
        >>> P, Q = E.torsion_basis(16)
        >>> len(Product(E, E).jacobian([(P, Q), (Q, P + 2 * Q)], 4).absolute_invariants)
        3
        """
        field = self._curves[0]._field
        values = self._follow(field._core.jacobian, self._checked_kernel(kernel), positive(e, "e"))
        return Jacobian(*(tuple(map(field._wrap, row)) for row in values))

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

    def _checked_kernel(self, kernel: Sequence[Sequence[Point]]) -> _Kernel:
        if not isinstance(kernel, Sequence) or len(kernel) != 2:
            raise TypeError("the kernel is a list of two points of a product: [(P1, P2), (Q1, Q2)]")
        return self._checked(kernel[0]), self._checked(kernel[1])

    def _follow(self, chain: Callable[..., _Result], kernel: _Kernel, e: int) -> _Result:
        """Calls one of the library's chains, and words its errors."""
        points, n = [*kernel[0], *kernel[1]], f"2^{e}"
        try:
            return chain(
                *(curve._model for curve in self), *(point._value for point in points), min(e, MOST_BITS)
            )
        except WrongOrderError:
            names = zip(("P1", "P2", "Q1", "Q2"), points, strict=True)
            orders = ", ".join(
                f"{name} {point._order_in_words(2 ** min(e, MOST_BITS))}" for name, point in names
            )
            raise WrongOrderError(f"the kernel is not (Z/{n})^2: {orders}") from None
        except NotIsotropicError:
            raise NotIsotropicError(
                f"the kernel is not isotropic: its two Weil pairings of order {n} are not inverses"
            ) from None
        except NotSplitError:
            raise NotSplitError(
                f"the ({n}, {n})-isogeny ends on a Jacobian, not on a product: call jacobian()"
            ) from None
        except NotSquareError:
            raise NotSquareError(f"the chain needs a square root that {self[0]._field} lacks") from None


class ProductIsogeny:
    """What `Product.isogeny()` makes. Calling it maps a pair of points, as a homomorphism.

    Two of these are equal if they were made from the same generators.
    """

    __slots__ = ("_chain", "_codomain", "_domain", "_e", "_kernel", "_map")

    def __init__(self, domain: Product, kernel: Sequence[Sequence[Point]], e: SupportsIndex) -> None:
        if not isinstance(domain, Product):
            raise TypeError(f"expected a sidh.Product, not {type(domain).__name__}")
        self._domain, self._kernel, self._e = domain, domain._checked_kernel(kernel), positive(e, "e")
        self._map: _core.Fp.ProductMap | None = None
        field = domain[0]._field
        self._chain, models = domain._follow(field._core.product_chain, self._kernel, self._e)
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
