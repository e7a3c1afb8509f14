"""Supersingular isogenies on any prime, with SageMath's names.

SIDH and SIKE have been broken since 2022, and nothing here takes constant time.

>>> import sidh
>>> E = sidh.Curve(sidh.Field("5*2^248-1"), 6)
>>> P, Q = E.torsion_basis(2**248)
>>> phi = E.isogeny(P + 7 * Q)
>>> phi.dual()(phi(Q)) == phi.degree() * Q
True
"""

from . import _core, ctidh, sqisign
from ._chains import isogeny_chains
from ._curve import Curve, supersingular_curve
from ._deuring import Deuring
from ._element import Element
from ._errors import (
    DependentPointsError,
    Error,
    NoModelError,
    NoSolutionError,
    NotInOrderError,
    NotInSubgroupError,
    NotIsomorphicError,
    NotIsotropicError,
    NotOnCurveError,
    NotSmoothError,
    NotSplitError,
    NotSquareError,
    NotSupersingularError,
    SingularCurveError,
    WrongOrderError,
)
from ._field import Field
from ._graph import isogeny_graph
from ._ideal import Ideal, Order
from ._isogeny import Isogeny
from ._kani import kani
from ._point import Point
from ._product import Jacobian, Product, ProductIsogeny
from ._quaternion import Quaternion, QuaternionAlgebra, cornacchia
from ._sage import from_sage
from ._sets import Kem, Parameters, Party, parameters

__version__ = _core.version

__all__ = [
    "Curve",
    "DependentPointsError",
    "Deuring",
    "Element",
    "Error",
    "Field",
    "Ideal",
    "Isogeny",
    "Jacobian",
    "Kem",
    "NoModelError",
    "NoSolutionError",
    "NotInOrderError",
    "NotInSubgroupError",
    "NotIsomorphicError",
    "NotIsotropicError",
    "NotOnCurveError",
    "NotSmoothError",
    "NotSplitError",
    "NotSquareError",
    "NotSupersingularError",
    "Order",
    "Parameters",
    "Party",
    "Point",
    "Product",
    "ProductIsogeny",
    "Quaternion",
    "QuaternionAlgebra",
    "SingularCurveError",
    "WrongOrderError",
    "cornacchia",
    "ctidh",
    "from_sage",
    "isogeny_chains",
    "isogeny_graph",
    "kani",
    "parameters",
    "sqisign",
    "supersingular_curve",
]

# Tracebacks and pickles then show the public names, which stay when a file is renamed.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
