#!/usr/bin/env python3
"""Draw the first table of a page, which gives ratios beside other programs.

usage: plot_ratios.py docs/performance.md docs/ratios.png
"""

import re
import sys
from pathlib import Path

from matplotlib.figure import Figure

# The columns that hold ratios.
COLOURS = {"without IFMA": "#6baed6", "with IFMA": "#08519c"}


def first_table(page: str) -> list[dict[str, str]]:
    """Each row by the names of its columns, with links reduced to their text."""
    table = re.search(r"(^\|.*\n)+", re.sub(r"\[(.*?)\]\(.*?\)", r"\1", page), re.MULTILINE)
    if not table:
        raise ValueError("it has no table")
    names, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table[0].splitlines())
    return [dict(zip(names, row, strict=True)) for row in rows]


def draw(rows: list[dict[str, str]]) -> Figure:
    figure = Figure(figsize=(9, 0.5 * len(rows) + 1), layout="constrained")
    axes = figure.subplots()
    for k, (column, colour) in enumerate(COLOURS.items()):
        filled = {place: row for place, row in enumerate(rows) if row[column]}
        places = [place + (0.38 * k - 0.19) * all(map(row.get, COLOURS)) for place, row in filled.items()]
        bars = axes.barh(
            places, [float(row[column]) for row in filled.values()], 0.36, color=colour, label=column
        )
        axes.bar_label(bars, fmt="%.2f", fontsize=8, padding=3)
    axes.set_yticks(range(len(rows)), [f"{row['task']}\nbeside {row['beside']}" for row in rows], fontsize=9)
    axes.invert_yaxis()
    axes.axvline(1, color="grey", linewidth=0.8, zorder=0)
    axes.set_xlabel("their time over ours: to the right of 1, this library is faster")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return figure


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    page, picture = map(Path, sys.argv[1:])
    try:
        draw(first_table(page.read_text(encoding="utf-8"))).savefig(picture, dpi=110)
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"plot_ratios.py: cannot draw {page}: {error}")


if __name__ == "__main__":
    main()
