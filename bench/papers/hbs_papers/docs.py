"""Puts a run's tables and plots into a page of docs/papers/.

A page asks for the table NAME with these two lines, and whatever is between them is replaced:

    <!-- table: NAME -->
    <!-- end -->

It asks for a plot by linking to NAME.svg, which is then copied beside it.
"""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from .output import check

TABLE = re.compile(r"<!-- table: ([\w.-]+) -->\n(?:(?!<!-- table:).)*?<!-- end -->", re.DOTALL)
PLOT = re.compile(r"\]\(([\w.-]+\.svg)\)")


def update(page: Path, written: Iterable[Path]) -> None:
    """Takes only files of this run, so that nothing stale reaches the docs."""
    files = {path.name: path for path in written}

    def source(name: str) -> Path:
        check(name in files, f"{page.name} asks for {name}, which the run did not write")
        return files[name]

    def filled(marker: re.Match[str]) -> str:
        table = source(f"{marker[1]}.md").read_text(encoding="utf-8")
        return f"<!-- table: {marker[1]} -->\n\n{table}\n<!-- end -->"

    check(page.is_file(), f"{page} is missing")
    text, tables = TABLE.subn(filled, page.read_text(encoding="utf-8"))
    check(tables == text.count("<!-- table:"), f"a table of {page.name} has no end marker")
    for plot in [source(name) for name in PLOT.findall(text)]:
        shutil.copyfile(plot, page.parent / plot.name)
    page.write_text(text, encoding="utf-8")
