"""One way of signing, and how hbs_perin measures it."""

from collections.abc import Sequence
from typing import NamedTuple

from .output import Context

PROGRAM = "hbs_perin"
AIMS = ("fast_verify", "fast_sign", "fast_verify_on_lanes")  # In the order of hbs::search_aim.


class Case(NamedTuple):
    aim: str
    w: int
    tries: int
    padding: str
    lanes: int = 0

    def numbers(self) -> tuple[int, ...]:
        return self.w, int(self.padding == "ones"), self.tries, AIMS.index(self.aim), self.lanes

    def variant(self, plain: str) -> str:
        """The paper's name, such as WOTS-BR."""
        letters = ("B" if self.padding == "ones" else "") + ("R" if self.tries > 1 else "")
        return f"{plain}-{letters}" if letters else plain


class Times(NamedTuple):
    backend: str
    sign_us: float
    verify_us: float


def count(context: Context, verb: str, case: Case, messages: int) -> dict[str, list[int]]:
    """Each column of `steps` or `passes`, with one entry for each message."""
    records = context.measure(PROGRAM, verb, messages, *case.numbers())
    return {name: [int(record[name]) for record in records] for name in records[0]}


def time(
    context: Context, cases: Sequence[Case], messages: int, passes: int, *, portable: bool
) -> dict[Case, Times]:
    numbers = [number for case in cases for number in case.numbers()]
    records = context.measure(PROGRAM, "time", int(portable), messages, passes, *numbers)
    return {
        case: Times(record["backend"], float(record["sign_us"]), float(record["verify_us"]))
        for case, record in zip(cases, records, strict=True)
    }
