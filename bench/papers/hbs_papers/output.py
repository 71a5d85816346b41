"""What the papers share: paths, the measuring programs, and CSV, Markdown and SVG output."""

import csv
import io
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

Row = Sequence[object]
Record = dict[str, str]

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")

PLOT_STYLE = {
    "svg.fonttype": "none",  # Text stays text, which is smaller than outlines.
    "svg.hashsalt": "hbs",  # Element ids are otherwise random.
    "font.sans-serif": ["DejaVu Sans", "Arial"],  # Each label repeats this list.
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": matplotlib.cycler(color=COLOURS),
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
}


class CheckError(Exception):
    """A result is not what it must be. The run stops with this message."""


def check(holds: bool, message: str) -> None:
    if not holds:
        raise CheckError(message)


def markdown_table(header: Sequence[str], rows: Iterable[Row]) -> str:
    """Groups the digits of integers, and aligns columns of figures to the right."""
    cells = [[f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows]
    check(all(len(row) == len(header) for row in cells), f"a row does not fit under {header}")
    rule = [
        "--:" if all(re.match(r"[-+]?\d|-?$", row[column]) for row in cells) else "---"
        for column in range(len(header))
    ]
    lines = [f"| {' | '.join(row)} |" for row in (header, *cells)]
    lines.insert(1, f"|{'|'.join(rule)}|")
    return "\n".join(lines) + "\n"


def shorten_paths(svg: str) -> str:
    """Rounds the coordinates of paths to a tenth of a point, which halves a dense plot."""

    def shorten(path: re.Match[str]) -> str:
        rounded = re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):.1f}", path[0])
        return " ".join(rounded.split())

    return re.sub(r'\bd="[^"]*"', shorten, svg)


@dataclass
class Context:
    """One paper's run. Names of output files are given without their extension."""

    root: Path
    quick: bool
    docs: bool
    folder: str = "papers"  # Under build/.
    written: list[Path] = field(default_factory=list)

    @property
    def out(self) -> Path:
        return self.root / "build" / self.folder

    @property
    def reference(self) -> Path:
        """Outside figures to compare with. The folder may be absent."""
        return self.root.parent / "shared" / "papers"

    def build(self, *targets: str, preset: str = "papers") -> None:
        """Builds the targets, or with none the preset's own."""
        configure = ["cmake", "--preset", preset, "--log-level=WARNING"]
        subprocess.run(configure, cwd=self.root, check=True, stdout=subprocess.DEVNULL)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        command = ["cmake", "--build", "--preset", preset, "--parallel", jobs]
        command += [word for target in targets for word in ("--target", target)]
        subprocess.run(command, cwd=self.root, check=True, stdout=sys.stderr)

    def measure(self, program: str, *arguments: object) -> list[Record]:
        """Runs a program of bench/papers/, and reads the CSV that it prints."""
        command = [str(self.root / "build" / "release" / "bin" / program), *map(str, arguments)]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        return list(csv.DictReader(printed.splitlines()))

    def write_csv(self, name: str, header: Sequence[str], rows: Iterable[Row]) -> None:
        with self._new_file(f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([header, *rows])

    def write_table(self, name: str, header: Sequence[str], rows: Iterable[Row]) -> None:
        self.write_text(name, markdown_table(header, rows))

    def write_text(self, name: str, markdown: str) -> None:
        self._new_file(f"{name}.md").write_text(markdown.rstrip("\n") + "\n", encoding="utf-8")

    @contextmanager
    def plot(self, name: str, width: float = 8, height: float = 4) -> Iterator[Figure]:
        """Yields an empty figure, sized in inches, and then saves it as SVG."""
        with matplotlib.rc_context(PLOT_STYLE):
            figure = Figure(figsize=(width, height), layout="constrained")
            yield figure
            svg = io.StringIO()
            figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
        self._new_file(f"{name}.svg").write_text(shorten_paths(svg.getvalue()), encoding="utf-8")

    def _new_file(self, name: str) -> Path:
        self.written.append(self.out / name)
        return self.out / name
