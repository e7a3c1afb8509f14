"""Many isogenies from one curve at once."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import SupportsIndex

from ._curve import Curve
from ._errors import Error
from ._integers import factored, positive
from ._point import Point, checked_point

# A task of this many groups of lanes repays its way to a thread, and still ends soon after Ctrl-C.
_GROUPS_IN_A_TASK = 4


def isogeny_chains(
    curve: Curve, kernels: Iterable[Point], *, degree: SupportsIndex, threads: SupportsIndex | None = None
) -> list[Curve | Error]:
    """`curve.isogeny(kernel, degree=degree).codomain()` for each kernel, in vector lanes and on every core.

    A bad kernel has its exception in the list, and spoils no other. `threads` limits the cores.

    >>> E = Curve(Field(431), 6)
    >>> P, Q = E.torsion_basis(27)
    >>> first, second = isogeny_chains(E, [P, 3 * Q], degree=27)
    >>> first == E.isogeny(P).codomain()
    True
    >>> second
    WrongOrderError('the kernel has order 3^2, not 3^3')
    """
    if not isinstance(curve, Curve):
        raise TypeError(f"expected a curve, not {type(curve).__name__}")
    n = positive(degree, "the degree")
    workers = (os.cpu_count() or 1) if threads is None else positive(threads, "the number of threads")
    field = curve._field
    chains = field._core.many_chains(curve._model, factored(n, "the degree"))
    points = list(kernels)

    def value_of(point: Point) -> bytes:
        try:
            return checked_point(curve, point)._value
        except Error:
            return b""

    def codomain(point: Point, model: bytes | None) -> Curve | Error:
        if model is not None and point in curve:
            return curve._wrap(field, model)
        try:  # for the words of the error
            return curve.isogeny(point, degree=n).codomain()
        except Error as error:
            return error.with_traceback(None)

    def run(task: list[bytes]) -> list[bytes | None]:
        return field._core.codomains(chains, curve._model, task)

    values = [value_of(point) for point in points]
    size = max(1, min(_GROUPS_IN_A_TASK * field._core.group_size(chains), -(-len(values) // workers)))
    tasks = [values[first : first + size] for first in range(0, len(values), size)]
    if workers == 1 or len(tasks) < 2:
        done = [run(task) for task in tasks]
    else:
        from concurrent.futures import (
            ThreadPoolExecutor,  # here, to keep `import sidh` quick
        )

        with ThreadPoolExecutor(min(workers, len(tasks))) as pool:
            done = list(pool.map(run, tasks))
    return list(map(codomain, points, (model for models in done for model in models)))
