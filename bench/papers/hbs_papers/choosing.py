"""Draws the plot for choosing a scheme, from the Cortex-M4 table and the list of sets."""

import json
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from .output import Context, check

ROW = re.compile(r"^\| `verify_(\w+)_fast` \| ([\d,]+) \|", re.MULTILINE)
NAME = "size-against-speed"

Point = tuple[int, float, str]  # Bytes, millions of cycles, and a label.


def signature_sizes(root: Path) -> dict[str, int]:
    """By C++ alias."""
    listing = subprocess.check_output([root / "build/release/bin/hbs", "params", "--json"])
    sizes = {one["params"].lower(): one["signature_size"] for one in json.loads(listing)}
    return {re.sub(r"/lmots_\w+_n\d+", "", n).replace("-", "_"): size for n, size in sizes.items()}


def family_and_label(alias: str) -> tuple[str, str]:
    parts = alias.split("_")
    if parts[0] == "xmss":
        return "XMSS, SHA-256", f"n = {int(parts[3]) // 8}"
    function = {"sha256": "SHA-256", "shake": "SHAKE256"}[parts[1]]
    return f"LMS, {function}, n = {parts[2][1:]}", parts[4].upper()


def draw(axes: Axes, families: dict[str, list[Point]]) -> None:
    for (family, points), marker in zip(families.items(), "osD^v", strict=False):
        sizes, cycles, _ = zip(*sorted(points), strict=True)
        axes.plot(sizes, cycles, marker=marker, label=family)
        offset = (-20, -16) if family.startswith("XMSS") else (7, 4)
        for size, time, label in points:
            axes.annotate(label, (size, time), xytext=offset, textcoords="offset points")
    axes.set(xscale="log", yscale="log", xlim=(750, 11000), ylim=(0.25, 12))
    axes.set_xlabel("Signature, bytes")
    axes.set_ylabel("Estimated Cortex-M4 cycles to verify, millions")
    for axis, ticks in (axes.xaxis, [1000, 2000, 4000, 8000]), (axes.yaxis, [0.5, 1, 2, 4, 8]):
        axis.set_ticks(ticks, [f"{tick:,}" for tick in ticks])
        axis.set_minor_locator(NullLocator())
    axes.legend()


def main() -> None:
    context = Context(Path(__file__).resolve().parents[3], quick=False, docs=True)
    sizes = signature_sizes(context.root)
    families: dict[str, list[Point]] = defaultdict(list)
    table = (context.root / "docs/measurements/cortex-m4.md").read_text(encoding="utf-8")
    for alias, cycles in ROW.findall(table):
        family, label = family_and_label(alias)
        families[family].append((sizes[alias], int(cycles.replace(",", "")) / 1e6, label))
    check(bool(families), "docs/measurements/cortex-m4.md has no rows of fast verifiers")
    context.out.mkdir(parents=True, exist_ok=True)
    with context.plot(NAME, 7.5, 4.6) as figure:
        draw(figure.add_subplot(), families)
    shutil.copy(context.out / f"{NAME}.svg", context.root / "docs/guides")


if __name__ == "__main__":
    main()
