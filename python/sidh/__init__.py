"""Supersingular isogenies on any prime, with SageMath's names.

SIDH and SIKE have been broken since 2022, and nothing here takes constant time.

>>> import sidh
>>> E = sidh.Curve(sidh.Field("5*2^248-1"), 6)
>>> P, Q = E.torsion_basis(2**248)
>>> phi = E.isogeny(P + 7 * Q)
>>> phi.dual()(phi(Q)) == phi.degree() * Q
True
"""

from . import _core
from ._curve import Curve, supersingular_curve
from ._element import Element
from ._errors import (
    DependentPointsError,
    Error,
    NoModelError,
    NotInSubgroupError,
    NotIsomorphicError,
    NotIsotropicError,
    NotOnCurveError,
    NotSmoothError,
    NotSplitError,
    NotSquareError,
    NotSupersingularError,
    SingularCurveError,
    SplitsEarlyError,
    WrongOrderError,
)
from ._field import Field
from ._graph import isogeny_graph
from ._isogeny import Isogeny
from ._point import Point
from ._product import Product, ProductIsogeny
from ._sage import from_sage
from ._sets import Kem, Parameters, Party, parameters

__version__ = _core.version

__all__ = [
    "Curve",
    "DependentPointsError",
    "Element",
    "Error",
    "Field",
    "Isogeny",
    "Kem",
    "NoModelError",
    "NotInSubgroupError",
    "NotIsomorphicError",
    "NotIsotropicError",
    "NotOnCurveError",
    "NotSmoothError",
    "NotSplitError",
    "NotSquareError",
    "NotSupersingularError",
    "Parameters",
    "Party",
    "Point",
    "Product",
    "ProductIsogeny",
    "SingularCurveError",
    "SplitsEarlyError",
    "WrongOrderError",
    "from_sage",
    "isogeny_graph",
    "parameters",
    "supersingular_curve",
]

# Tracebacks and pickles then show the public names, which stay when a file is renamed.
for _name in __all__:
    globals()[_name].__module__ = __name__
