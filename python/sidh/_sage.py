"""To and from SageMath, which is imported only here, on first use."""

from __future__ import annotations

import functools
import importlib
import importlib.util
from typing import Any

from ._curve import Curve
from ._element import Element
from ._errors import Error
from ._field import Field
from ._point import Point


@functools.cache
def _sage() -> Any:
    """All of Sage, or the part of passagemath that has elliptic curves."""
    if importlib.util.find_spec("sage") is None:
        raise ImportError("this conversion needs SageMath or passagemath-schemes")
    whole = importlib.util.find_spec("sage.all") is not None
    return importlib.import_module("sage.all" if whole else "sage.all__sagemath_schemes")


@functools.lru_cache(maxsize=64)
def field_to_sage(field: Field) -> Any:
    p = field.characteristic()
    if field.degree() == 1:
        return _sage().GF(p, proof=False)
    return _sage().GF((p, 2), "i", modulus=[-field._core.nonresidue, 0, 1], proof=False)


def element_to_sage(x: Element) -> Any:
    field = field_to_sage(x.parent())
    return sum(field(a) * field.gen() ** k for k, a in enumerate(x.list()))


def curve_to_sage(curve: Curve) -> Any:
    return _sage().EllipticCurve(
        field_to_sage(curve.base_field()), [element_to_sage(a) for a in curve.a_invariants()]
    )


def point_to_sage(point: Point) -> Any:
    return curve_to_sage(point.curve())([element_to_sage(a) for a in point])


@functools.lru_cache(maxsize=64)
def _generator(sage_field: Any) -> Element:
    """Where Sage's generator goes: to the root of its x^2 + bx + c with the lesser imaginary part."""
    if sage_field.degree() > 2:
        raise Error(f"{sage_field} has degree {sage_field.degree()}, and there are no extensions beyond 2")
    field = Field(int(sage_field.characteristic()), int(sage_field.degree()))
    if field.degree() == 1:
        return field.one()
    c, b, _ = (int(a) for a in sage_field.modulus().list())
    return min((root - b) / 2 for root in field(b * b - 4 * c).sqrt(all=True))


def from_sage(thing: Any) -> Any:
    """A finite field, element, curve or point of SageMath's as ours, or a list or a tuple of them.

    Fp2 may have any modulus. All objects of one field go through the same isomorphism, which is the
    identity on the field that `Field.sage()` gives.
    """
    if isinstance(thing, (list, tuple)):
        return (list if isinstance(thing, list) else tuple)(from_sage(entry) for entry in thing)
    if type(thing).__module__.startswith("sage."):
        from sage.rings.finite_rings.finite_field_base import FiniteField
        from sage.schemes.elliptic_curves.ell_generic import EllipticCurve_generic
        from sage.schemes.elliptic_curves.ell_point import EllipticCurvePoint

        if isinstance(thing, FiniteField):
            return _generator(thing).parent()
        if isinstance(thing, EllipticCurve_generic):
            return Curve(from_sage(thing.base_ring()), from_sage(thing.a_invariants()))
        if isinstance(thing, EllipticCurvePoint):
            return from_sage(thing.curve())(from_sage(list(thing)))
        if hasattr(thing, "parent") and isinstance(thing.parent(), FiniteField):
            generator = _generator(thing.parent())
            terms = (int(a) * generator**k for k, a in enumerate(thing.polynomial().list()))
            return sum(terms, generator.parent().zero())
    raise TypeError(
        f"expected a finite field, element, curve or point of SageMath's, not {type(thing).__name__}"
    )
