"""The exceptions of the package."""


class Error(ValueError):
    """A value that the package refuses. Its other exceptions derive from this one."""


class SingularCurveError(Error):
    """The equation defines no elliptic curve."""


class NoModelError(Error):
    """A curve has no Montgomery model over its field."""


class NotSupersingularError(Error):
    """The question needs a supersingular curve."""


class NotIsomorphicError(Error):
    """Two curves are not isomorphic over their field."""


class NotOnCurveError(Error):
    """A point does not lie on the curve."""


class NotSquareError(Error):
    """An element has no square root in its field."""


class NotSmoothError(Error):
    """An order or a degree has a prime factor above 2^24."""


class WrongOrderError(Error):
    """A point or an element does not have the order that was given or needed."""


class DependentPointsError(Error):
    """Two points are not a basis."""


class NotInSubgroupError(Error):
    """There is no logarithm."""


class NotIsotropicError(Error):
    """The Weil pairing is not trivial on the kernel."""


class NotSplitError(Error):
    """The codomain is a Jacobian, and no product of curves."""


class NotInOrderError(Error):
    """A quaternion does not lie in the order, or a lattice is no left ideal of it."""


class NoSolutionError(Error):
    """The search found no solution of a norm equation."""
