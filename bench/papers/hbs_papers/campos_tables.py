"""Campos et al.'s Tables 3 to 12 as Markdown. A printed figure follows ours, in brackets."""

from collections.abc import Sequence
from dataclasses import dataclass

from .campos_printed import CYCLES, STACK
from .campos_rows import COLUMNS, DESIGNS, HASHES, MISPRINTED, OPERATIONS, ROWS, Key, Row
from .campos_runs import Result
from .output import Context

# Table 3, by family, w, h and d. It says bits, and means bytes.
PRINTED_SIZES = {
    ("LMS", 16, 5, 1): 2352,
    ("LMS", 256, 5, 1): 1296,
    ("LMS", 16, 10, 1): 2512,
    ("LMS", 256, 10, 1): 1456,
    ("XMSS", 16, 5, 1): 2340,
    ("XMSS", 16, 10, 1): 2500,
    ("HSS", 16, 10, 2): 4756,
    ("HSS", 256, 10, 2): 2644,
    ("XMSSMT", 16, 10, 2): 4642,
}
PRINTED_SPEED_UPS = {
    Row("simple", "sha256", 0): (3.03, 3.01, 4.32),
    Row("pre", "sha256", 0): (3.11, 3.10, 3.71),
    Row("simple", "sha256", 1): (3.03, 3.03, 3.56),
    Row("pre", "sha256", 1): (3.11, 3.11, 3.11),
    Row("simple", "sha256", 2): (3.03, 3.03, 3.56),
    Row("pre", "sha256", 2): (3.11, 3.11, 3.56),
}
PRINTED_RUNNING_CALLS = {
    Row("lms16", "counted", 1): (1105990, 2216417, 2217208),
    Row("simple", "counted", 1): (1100800, 2202194, 2202686),
    Row("lms16", "counted", 2): (34566, 112542, 113493),
    Row("simple", "counted", 2): (34400, 104371, 105359),
}
PRINTED_OVER_LMS = {
    "robust": (6.26, 6.23, 4.93),
    "simple": (2.06, 2.05, 1.34),
    "pre": (2.01, 2.00, 1.58),
}
PRINTED_SHARES = {
    Row("lms16", "counted", 2): (92, 92, 94),
    Row("simple", "counted", 2): (85, 85, 85),
}


def size_key(row: Row) -> tuple[str, int, int, int]:
    return row.key[0].split("_")[0], *row.key[2:]


@dataclass(frozen=True)
class Findings:
    counted: dict[Row, dict[str, str]]
    kernels: dict[str, int]
    results: dict[Row, Result]

    def cycles(self, row: Row) -> list[int]:
        return [cost.cycles for cost in self.results[row].costs]

    def blocks(self, row: Row) -> int:
        return int(self.counted[row]["blocks"])

    def over_floor(self, row: Row) -> float:
        return self.cycles(row)[0] / (self.blocks(row) * self.kernels[row.hash])

    def scaling_error(self, row: Row) -> float:
        result = self.results[row]
        pairs = zip(result.scaled, result.costs, strict=False)
        return max(abs(scaled.cycles / run.cycles - 1) for scaled, run in pairs)

    def stack(self, rows: Sequence[Row]) -> list[int]:
        return [max(self.results[row].costs[i].stack for row in rows) for i in range(3)]

    @staticmethod
    def stack_groups() -> dict[Key, list[Row]]:
        groups: dict[Key, list[Row]] = {}
        for row in ROWS:
            groups.setdefault(row.stack_key, []).append(row)
        return groups


def beside(ours: Sequence[float], printed: Sequence[float], form: str) -> list[str]:
    return [f"{a:{form}} ({b:{form}})" for a, b in zip(ours, printed, strict=True)]


def ratios(above: Sequence[int], below: Sequence[int]) -> list[float]:
    return [a / b for a, b in zip(above, below, strict=True)]


def label(row: Row) -> tuple[str, int, int]:
    return row.key[0], *row.key[3:]


def write_comparisons(context: Context, found: Findings) -> None:
    sizes = {size_key(row): int(found.counted[row]["signature_size"]) for row in ROWS}
    context.write_table(
        "campos-table-3",
        ("scheme", "w", "h", "d", "signature bytes"),
        [(*key, *beside([sizes[key]], [size], ",")) for key, size in PRINTED_SIZES.items()],
    )
    lines = []
    for row, printed in PRINTED_SPEED_UPS.items():
        ours = ratios(found.cycles(Row("robust", row.hash, row.shape)), found.cycles(row))
        lines.append((*label(row), *beside(ours, printed, ".2f")))
    context.write_table("campos-table-4", ("design", "h", "d", *OPERATIONS), lines)

    lms = Row("lms16", "sha256", 1)
    over_lms = []
    for design, printed in PRINTED_OVER_LMS.items():
        row = Row(design, "sha256", 1)
        ours = ratios(found.cycles(row), found.cycles(lms))
        blocks = f"{found.blocks(row) / found.blocks(lms):.2f}"
        over_lms.append((row.key[0], *beside(ours, printed, ".2f"), blocks))
    context.write_table("campos-table-6", ("design", *OPERATIONS, "keygen blocks"), over_lms)


def write_counts(context: Context, found: Findings) -> None:
    lines = []
    for row, printed in PRINTED_RUNNING_CALLS.items():
        costs = found.results[row].costs
        # The paper's counter runs on from one operation to the next.
        own = (printed[0], printed[1] - printed[0], printed[2] - printed[1])
        calls = beside([cost.calls for cost in costs], own, ",")
        lines.append((*label(row), *calls, *(cost.blocks for cost in costs)))
    header = [f"{name} {unit}" for unit in ("calls", "blocks") for name in OPERATIONS]
    context.write_table("campos-table-5", ("design", "h", "d", *header), lines)

    shares = []
    for row, printed in PRINTED_SHARES.items():
        ours = [cost.hash_cycles / cost.cycles for cost in found.results[row].costs]
        shares.append((row.key[0], *beside(ours, [share / 100 for share in printed], ".0%")))
    context.write_table("campos-table-7", ("design", *OPERATIONS), shares)


def write_gap(context: Context, found: Findings) -> None:
    gaps = []
    for name, shown in HASHES.items():
        simple, lms = Row("simple", name, 1), Row("lms16", name, 1)
        pair = [CYCLES[row.key][0] for row in (simple, lms)]
        ours = [found.cycles(simple)[0] / found.cycles(lms)[0]]
        calls = int(found.counted[simple]["calls"]) / int(found.counted[lms]["calls"])
        blocks = found.blocks(simple) / found.blocks(lms)
        cycles = beside(ours, [pair[0] / pair[1]], ".2f")
        gaps.append((shown, f"{calls:.2f}", f"{blocks:.2f}", *cycles))
    context.write_table("campos-gap", ("hash", "calls", "blocks", "cycles"), gaps)


def write_cycles(context: Context, found: Findings, number: int, shape: int) -> None:
    lines = []
    for row in (row for row in ROWS if row.shape == shape):
        printed = CYCLES[row.key]
        millions = [cycles / 1e6 for cycles in found.cycles(row)]
        cells = beside(millions, [cycles / 1e6 for cycles in printed], ",.2f")
        gains = [f"{gain:.2f}" for gain in ratios(printed, found.cycles(row))]
        gain = ", ".join(["-", gains[1]] if row == MISPRINTED else gains[:2])
        floor = f"{found.over_floor(row):.3f}"
        lines.append((*row.key[:3], *cells, gain, floor, found.results[row].method))
    header = (*COLUMNS[:3], *OPERATIONS, "speed-up", "over floor", "method")
    context.write_table(f"campos-table-{number}", header, lines)


def write_stack(context: Context, found: Findings) -> None:
    lines = {
        rows[0]: (
            *(rows[0].key[0], key[1], *rows[0].key[2:]),
            *beside(found.stack(rows), STACK[key], ","),
        )
        for key, rows in found.stack_groups().items()
    }
    context.write_table("campos-table-12", COLUMNS, lines.values())
    context.write_table("campos-table-8", COLUMNS, [lines[Row(d, "gimli", 2)] for d in DESIGNS])


def write_scaling(context: Context, found: Findings) -> None:
    lines = []
    for shape, name in enumerate(("h = 5", "h = 10", "h = 10, d = 2")):
        rows = [row for row in ROWS if row.shape == shape and found.results[row].measured]
        worst = max((found.scaling_error(row) for row in rows), default=None)
        lines.append((name, len(rows), "-" if worst is None else f"{worst:.2%}"))
    context.write_table("campos-scaling", ("shape", "rows run in full", "largest error"), lines)


def plot_keygen(context: Context, found: Findings) -> None:
    with context.plot("campos-keygen", height=4.2) as figure:
        axes = figure.subplots()
        for offset, design in enumerate(("robust", "simple", "pre", "lms16")):
            rows = {x: Row(design, name, 1) for x, name in enumerate(HASHES)}
            rows = {x: row for x, row in rows.items() if row in ROWS}
            places = [x + (offset - 1.5) * 0.2 for x in rows]
            heights = [found.cycles(row)[0] / 1e9 for row in rows.values()]
            axes.bar(places, heights, 0.18, label=rows[0].key[0])
            printed = [CYCLES[row.key][0] / 1e9 for row in rows.values()]
            name = "the paper" if offset == 0 else None
            axes.plot(places, printed, "k_", markersize=16, markeredgewidth=2, label=name)
        axes.set_xticks(range(len(HASHES)), list(HASHES.values()))
        axes.set_ylabel("Cortex-M4 cycles, billions (ours are estimates)")
        axes.set_title("Key generation, h = 10, 4 bits a digit")
        axes.grid(axis="x", visible=False)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def write_all(context: Context, found: Findings) -> None:
    write_comparisons(context, found)
    write_counts(context, found)
    write_gap(context, found)
    for shape in range(3):
        write_cycles(context, found, 9 + shape, shape)
    write_stack(context, found)
    write_scaling(context, found)
    plot_keygen(context, found)
