"""Puts a run's tables and plots into a page of docs/papers/.

A page asks for the table NAME with these two lines, and whatever is between them is replaced:

    <!-- table: NAME -->
    <!-- end -->

It asks for a plot by linking to NAME.svg, which is then copied beside it.
"""

import re
import shutil
from collections.abc import Container, Iterable
from pathlib import Path

from .output import Record, check

TABLE = re.compile(r"<!-- table: ([\w.-]+) -->\n(?:(?!<!-- table:).)*?<!-- end -->", re.DOTALL)
PLOT = re.compile(r"\]\(([\w.-]+\.svg)\)")


def read_table(page: Path, name: str) -> list[Record]:
    tables = {found[1]: found[0] for found in TABLE.finditer(page.read_text(encoding="utf-8"))}
    lines = [line for line in tables.get(name, "").splitlines() if line.startswith("|")]
    check(len(lines) > 2, f"{page.name} has no table {name}")
    header, _, *rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    return [dict(zip(header, row, strict=True)) for row in rows]


def update(page: Path, written: Iterable[Path], only: Container[str] | None = None) -> None:
    """Takes only files of this run, so that nothing stale reaches the docs.

    It fills the tables that `only` names. Without that it fills all but the hardware's, and copies
    the plots.
    """
    files = {path.name: path for path in written}

    def source(name: str) -> Path:
        check(name in files, f"{page.name} asks for {name}, which the run did not write")
        return files[name]

    def filled(marker: re.Match[str]) -> str:
        if marker[1].startswith("fpga-") if only is None else marker[1] not in only:
            return marker[0]
        table = source(f"{marker[1]}.md").read_text(encoding="utf-8")
        return f"<!-- table: {marker[1]} -->\n\n{table}\n<!-- end -->"

    check(page.is_file(), f"{page} is missing")
    text, tables = TABLE.subn(filled, page.read_text(encoding="utf-8"))
    check(tables == text.count("<!-- table:"), f"a table of {page.name} has no end marker")
    for plot in [source(name) for name in PLOT.findall(text) if only is None]:
        shutil.copyfile(plot, page.parent / plot.name)
    page.write_text(text, encoding="utf-8")
