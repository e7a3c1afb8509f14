"""The graph of supersingular isogenies."""

from __future__ import annotations

from typing import Any, SupportsIndex

from ._curve import prime_degree
from ._errors import Error
from ._field import Field, checked_field

_MOST_EDGES = 2**20


def isogeny_graph(field: Field, ell: SupportsIndex) -> Any:
    """A `networkx.MultiDiGraph` on the supersingular j-invariants, with an edge for each kernel of order ell.

    The prime ell must divide p + 1 or p - 1. There are about (ell + 1)p/12 edges, and may be up to 2^20.

    >>> graph = isogeny_graph(Field(431), 2)
    >>> graph.number_of_nodes(), graph.number_of_edges()
    (37, 111)
    """
    core = checked_field(field)._quadratic_core("the supersingular graph")
    ell = prime_degree(field, ell)
    if (edges := (ell + 1) * field.characteristic() // 12) > _MOST_EDGES:
        raise Error(f"the graph would have about 2^{edges.bit_length()} edges, and the limit is 2^20")
    try:
        import networkx
    except ImportError as error:
        raise ImportError("isogeny_graph needs networkx: pip install networkx") from error

    rows = core.graph(ell)
    vertices = {row[0]: field._wrap(row[0]) for row in rows}
    graph = networkx.MultiDiGraph()
    graph.add_nodes_from(vertices.values())
    graph.add_edges_from(
        (vertices[j], vertices[neighbour]) for j, *neighbours in rows for neighbour in neighbours
    )
    return graph
