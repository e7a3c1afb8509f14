"""The elements of Fp and Fp2."""

from __future__ import annotations

import builtins
import functools
import operator
from collections.abc import Callable, Sequence
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    SupportsIndex,
    TypeAlias,
    final,
    overload,
)

from ._core import Fp as Core
from ._core import Fp2 as QuadraticCore
from ._errors import Error, NotInSubgroupError, NotSquareError, WrongOrderError
from ._integers import (
    Factors,
    exact_order,
    is_integer,
    partly_factored,
    positive,
    product,
    show,
    smooth_order,
)

if TYPE_CHECKING:
    from ._field import Field

ElementLike: TypeAlias = "Element | SupportsIndex | str | Sequence[Element | SupportsIndex]"


def _operator(name: str, reflected: bool = False) -> Callable[[Element, Element | SupportsIndex], Element]:
    methods = {core: getattr(core, name) for core in (Core, QuadraticCore)}

    def apply(self: Element, other: Element | SupportsIndex) -> Element:
        field = self._field
        if type(other) is not Element or other._field is not field:
            other = self._operand(other)
            if other is NotImplemented:
                return NotImplemented  # type: ignore[no-any-return]
        a, b = (other._value, self._value) if reflected else (self._value, other._value)
        return field._wrap(methods[type(field._core)](field._core, a, b))

    return apply


@final
@functools.total_ordering
class Element:
    """An element of a `Field`. It mixes with integers, but not with the elements of another field.

    >>> F = Field(431)
    >>> x = F([3, 5])
    >>> 2 * x + 1, x**-3 * x**3, 1 / x
    (10*i + 7, 1, 190*i + 317)
    >>> x + Field(419).gen()
    Traceback (most recent call last):
    TypeError: elements of Finite Field in i of size 431^2 and of Finite Field in i of size 419^2 do not mix
    """

    __slots__ = ("_field", "_value")
    _field: Field
    _value: bytes

    def __new__(cls, field: Field, value: ElementLike) -> Element:
        from ._field import checked_field

        return checked_field(field)(value)

    def parent(self) -> Field:
        """Its field."""
        return self._field

    def list(self) -> builtins.list[int]:
        """[a, b] for a + bi, or [a] in Fp.

        >>> Field(431)("5*i + 3").list()
        [3, 5]
        """
        return self._field._core.coefficients(self._value)

    def is_zero(self) -> bool:
        """Whether it is 0."""
        return not self

    def conjugate(self) -> Element:
        """Its p-th power.

        >>> Field(431)([3, 5]).conjugate()
        426*i + 3
        """
        real, *imaginary = self.list()
        return self._field([real, *(-b for b in imaginary)])

    def is_square(self) -> bool:
        """Whether it has a root in its field. Zero has."""
        return self._field._core.is_square(self._value)

    @overload
    def sqrt(self, *, all: Literal[False] = False) -> Element: ...
    @overload
    def sqrt(self, *, all: Literal[True]) -> builtins.list[Element]: ...
    def sqrt(self, *, all: bool = False) -> Element | builtins.list[Element]:
        """The root whose first non-zero coefficient is even, or with `all=True` the list of its roots.

        >>> F = Field(431, degree=1)
        >>> F(9).sqrt(), F(9).sqrt(all=True), F(-1).sqrt(all=True)
        (428, [3, 428], [])
        """
        if not self.is_square():
            if all:
                return []
            raise NotSquareError(f"{self} is not a square in {self._field}")
        root = self._field._wrap(self._field._core.sqrt(self._value))
        return sorted({root, -root}) if all else root

    def multiplicative_order(self) -> int:
        """The least n > 0 with x^n = 1. It may have one prime factor above 2^24.

        >>> Field(431).gen().multiplicative_order()
        4
        """
        return exact_order(self._order(None))

    def log(self, base: ElementLike, order: SupportsIndex | None = None) -> int:
        """The least k with base^k = self. The base needs a smooth order; `order` is any multiple of that.

        >>> w = Field(431)([3, 5])
        >>> (w**1000).log(w)
        1000
        """
        base = member(self._field, base)
        factors = smooth_order(base._order(order), "the base")
        try:
            return self._field._core.unit_log(base._value, self._value, factors)
        except NotInSubgroupError:
            raise NotInSubgroupError(
                f"{self} is not a power of {base}, which has order {show(product(factors))}"
            ) from None

    def sage(self) -> Any:
        """The same element in SageMath."""
        from . import _sage

        return _sage.element_to_sage(self)

    __add__ = _operator("add")
    __radd__ = _operator("add")
    __sub__ = _operator("subtract")
    __rsub__ = _operator("subtract", reflected=True)
    __mul__ = _operator("multiply")
    __rmul__ = _operator("multiply")

    def __truediv__(self, other: Element | SupportsIndex) -> Element:
        divisor = self._operand(other)
        return divisor if divisor is NotImplemented else self * ~divisor

    def __rtruediv__(self, other: SupportsIndex) -> Element:
        dividend = self._operand(other)
        return dividend if dividend is NotImplemented else dividend * ~self

    def __invert__(self) -> Element:
        if not self:
            raise ZeroDivisionError(f"division by zero in {self._field}")
        return self._field._wrap(self._field._core.inverse(self._value))

    def __pow__(self, exponent: SupportsIndex) -> Element:
        k = int(operator.index(exponent))
        base, k = (~self, -k) if k < 0 else (self, k)
        if k > self._field._p:
            k = (k - 1) % (self._field.order() - 1) + 1  # never 0, which would be wrong for the base 0
        return self._field._wrap(self._field._core.power(base._value, k))

    def __neg__(self) -> Element:
        return self._field.zero() - self

    def __pos__(self) -> Element:
        return self

    def __bool__(self) -> bool:
        return self._value != self._field._zero

    def __int__(self) -> int:
        real, *imaginary = self.list()
        if any(imaginary):
            raise Error(f"{self} does not lie in the prime field")
        return real

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Element):
            return self._value == other._value and self._field == other._field
        return self == self._field(other) if is_integer(other) else NotImplemented

    def __lt__(self, other: Element) -> bool:
        """An order for sorting: by the imaginary part, and then the real part."""
        if not isinstance(other, Element):
            return NotImplemented
        return self.list()[::-1] < self._operand(other).list()[::-1]

    def __hash__(self) -> int:
        real, *imaginary = self.list()
        return hash((real, *imaginary)) if any(imaginary) else hash(real)  # as the equal int has

    def __reduce__(self) -> tuple[Any, ...]:
        return Element, (self._field, self.list())

    def __repr__(self) -> str:
        real, imaginary = [*self.list(), 0][:2]
        if not imaginary:
            return str(real)
        return ("i" if imaginary == 1 else f"{imaginary}*i") + (f" + {real}" if real else "")

    def _operand(self, other: object) -> Element:
        """The other side of an operator as an element of this field, or NotImplemented."""
        if isinstance(other, Element):
            if other._field != self._field:
                raise TypeError(f"elements of {self._field} and of {other._field} do not mix")
            return other
        return self._field(other) if is_integer(other) else NotImplemented

    def _order(self, multiple: SupportsIndex | None) -> tuple[Factors, int]:
        if not self:
            raise Error("0 has no multiplicative order")
        p = self._field._p
        if multiple is not None:
            n = positive(multiple, "the order")
        else:
            # The smaller the multiple, the likelier it is that it can be factored.
            n = next((n for n in (p + 1, p - 1) if self**n == 1), p * p - 1)
        try:
            return self._field._core.unit_order(self._value, partly_factored(n))
        except WrongOrderError:
            raise WrongOrderError(f"the order of {self} does not divide {show(n)}") from None


def member(field: Field, value: ElementLike) -> Element:
    """field(value), where an element of Fp does not pass for one of Fp2 without being converted."""
    return field.zero()._operand(value) if isinstance(value, Element) else field(value)
