#!/usr/bin/env python3
"""Draw the comparison across primes and backends from sidh-bench's JSON.

usage: plot.py RESULTS.json PICTURE.png
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Nanoseconds, by operation, then backend, then set.
Times = dict[str, dict[str, dict[str, float]]]

NANOSECONDS = {"ns": 1.0, "us": 1e3, "ms": 1e6, "s": 1e9}

# Scalar backends in one family of colours, and the vector units of a batch in another.
BACKENDS = {
    "portable": ("portable", "#9ecae1"),
    "aarch64": ("AArch64", "#6baed6"),
    "x86-64-adx": ("ADX", "#4292c6"),
    "x86-64-adx-ifma": ("ADX and IFMA", "#08519c"),
    "avx2": ("batch, AVX2", "#fdae6b"),
    "avx512f": ("batch, AVX-512F", "#f16913"),
    "avx512-ifma": ("batch, IFMA", "#a63603"),
}

# A backend that is not listed there is drawn under its own name.
OTHER_COLOUR = "#74c476"

# The title, the operations whose mean is drawn, and the unit.
PANELS = [
    ("Multiplication in Fp", ["fp_multiply"], "ns"),
    ("Multiplication in Fp2", ["fp2_multiply"], "ns"),
    ("Key generation, mean of both parties", ["keygen_alice", "keygen_bob"], "ms"),
    ("Shared secret, mean of both parties", ["agree_alice", "agree_bob"], "ms"),
]


def read_times(path: Path) -> Times:
    """The fastest repetition of each row. Variants on another set's prime are left out."""
    times: Times = defaultdict(lambda: defaultdict(dict))
    for row in json.loads(path.read_text(encoding="utf-8"))["benchmarks"]:
        name, backend, operation = row["name"].split("/")[:3]
        if row["run_type"] != "iteration" or re.search(r"_(cln|compressed)$", name):
            continue
        time = row["real_time"] * NANOSECONDS[row["time_unit"]]
        times[operation][backend][name] = min(time, times[operation][backend].get(name, time))
    return times


def style_of(backend: str) -> tuple[str, str]:
    """The label and the colour."""
    return BACKENDS.get(backend, (backend, OTHER_COLOUR))


def draw_panel(axes: Axes, times: Times, operations: list[str], unit: str) -> bool:
    """Draw one group of bars for each set, and tell whether there was anything to draw."""
    bars: dict[str, dict[str, float]] = defaultdict(dict)
    for backend in dict.fromkeys([*BACKENDS, *times[operations[0]]]):
        for name in times[operations[0]][backend]:
            if all(name in times[operation][backend] for operation in operations):
                average = mean(times[operation][backend][name] for operation in operations)
                bars[name][backend] = average / NANOSECONDS[unit]

    names = sorted(bars, key=lambda name: max(bars[name].values()))
    width = 0.86 / max(map(len, bars.values()), default=1)
    for place, name in enumerate(names):
        for k, (backend, time) in enumerate(bars[name].items()):
            label, colour = style_of(backend)
            offset = (k - (len(bars[name]) - 1) / 2) * width
            bar = axes.bar(place + offset, time, width, color=colour, label=label)
            axes.bar_label(bar, [f"{float(f'{time:.2g}'):g}"], fontsize=7, padding=2, rotation=90)
    axes.set_xticks(range(len(names)), names)
    axes.set_yscale("log")
    axes.set_ylabel(unit)
    axes.margins(x=0.02, y=0.12)
    axes.spines[["top", "right"]].set_visible(False)
    return bool(names)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    source, picture = map(Path, sys.argv[1:])
    try:
        times = read_times(source)
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"plot.py: {source} is not the JSON output of sidh-bench: {error}")

    figure = Figure(figsize=(12, 11), layout="constrained")
    legend: dict[str, Artist] = {}
    for axes, (title, operations, unit) in zip(figure.subplots(len(PANELS)), PANELS, strict=True):
        axes.set_title(title, loc="left")
        axes.set_visible(draw_panel(axes, times, operations, unit))
        handles, labels = axes.get_legend_handles_labels()
        legend.update(zip(labels, handles, strict=True))
    if not legend:
        sys.exit(f"plot.py: {source} has no multiply, keygen or agree rows to draw")

    listed = [label for label, _ in BACKENDS.values() if label in legend]
    order = list(dict.fromkeys([*listed, *legend]))
    top = next(axes for axes in figure.axes if axes.get_visible())
    top.legend([legend[label] for label in order], order, ncols=3, frameon=False, loc="upper left")
    figure.suptitle("Time for one operation, on a logarithmic scale")
    figure.savefig(picture, dpi=110)
    print(f"Wrote {picture}", file=sys.stderr)


if __name__ == "__main__":
    main()
