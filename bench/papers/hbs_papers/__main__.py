"""The entry point of ./dev papers."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from . import campos, cao, docs, perin
from .output import CheckError, Context

PAPERS: dict[str, Callable[[Context], None]] = {
    "campos": campos.run,
    "perin": perin.run,
    "cao": cao.run,
}
LEGENDS = {
    "campos": "The paper's figures are in brackets. Our cycles are estimates.",
    "perin": "The paper's figures start at each column called Printed.",
    "cao": "The paper's figures are in the columns called Table V.",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev papers",
        description="Print the papers' tables, and write them and the plots under build/papers/.",
    )
    # Exclusive, because the docs show full results only.
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="the same files, from fewer samples")
    mode.add_argument("--docs", action="store_true", help="also update docs/papers/")
    parser.add_argument(
        "papers", nargs="*", metavar="PAPER", help=f"{', '.join(PAPERS)} (default: all)"
    )
    arguments = parser.parse_args()
    for name in arguments.papers:
        if name not in PAPERS:
            parser.error(f"no paper is called {name}: choose from {', '.join(PAPERS)}")
    return arguments


def show(name: str, context: Context) -> None:
    """Prints a paper's tables, and the names of its other files."""
    print(f"# {name}\n\n{LEGENDS[name]} docs/papers/{name}.md explains each table.\n")
    for path in context.written:
        if path.suffix == ".md":
            print(f"{path.relative_to(context.root)}\n\n{path.read_text(encoding='utf-8')}")
    for path in context.written:
        if path.suffix != ".md":
            print(path.relative_to(context.root))
    print(flush=True)


def main() -> int:
    arguments = parse_arguments()
    root = Path(__file__).resolve().parents[3]
    for name in arguments.papers or PAPERS:
        context = Context(root=root, quick=arguments.quick, docs=arguments.docs)
        context.out.mkdir(parents=True, exist_ok=True)
        start = time.monotonic()
        try:
            PAPERS[name](context)
            if arguments.docs:
                docs.update(root / "docs" / "papers" / f"{name}.md", context.written)
        except (CheckError, subprocess.CalledProcessError) as error:
            print(f"papers: {name}: {error}", file=sys.stderr)
            return 1
        show(name, context)
        print(f"papers: {name} took {time.monotonic() - start:.0f} s", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
