"""Campos et al., LMS vs XMSS on ARM Cortex-M4 (2020): the CSV files, and what they must show."""

from collections.abc import Iterator

from . import campos_tables
from .campos_printed import CYCLES, STACK
from .campos_rows import COLUMNS, HASHES, MISPRINTED, OPERATIONS, ROWS
from .campos_runs import Emulator
from .campos_tables import PRINTED_SIZES, Findings, size_key
from .output import Context, check


def write_csv_files(context: Context, found: Findings) -> None:
    context.write_csv(
        "m4-cycles",
        (*COLUMNS, "method"),
        [(*row.key, *found.cycles(row), found.results[row].method) for row in ROWS],
    )
    stacks = []
    for key, rows in found.stack_groups().items():
        measured = all(found.results[row].measured for row in rows)
        stacks.append((*key, *found.stack(rows), "measured" if measured else "scaled"))
    context.write_csv("m4-stack", (*COLUMNS, "method"), stacks)
    context.write_csv(
        "m4-keygen-blocks",
        (*COLUMNS[:5], "signature_size", "calls", "blocks", "kernel_cycles", "over_floor"),
        [
            (
                *row.key,
                *(found.counted[row][name] for name in ("signature_size", "calls", "blocks")),
                found.kernels[row.hash],
                f"{found.over_floor(row):.3f}",
            )
            for row in ROWS
        ],
    )


def shortfalls(found: Findings) -> Iterator[str]:
    for row in ROWS:
        if int(found.counted[row]["signature_size"]) != PRINTED_SIZES[size_key(row)]:
            yield f"{row.key}: the signature's size differs from Table 3"
        if found.over_floor(row) > 1.10:
            yield f"{row.key}: key generation is {found.over_floor(row):.3f} times its floor"
        if found.scaling_error(row) > 0.01:
            yield f"{row.key}: scaling is {found.scaling_error(row):.1%} off the full run"
        result = found.results[row]
        if [cost.stack for cost in result.scaled] != [result.keygen.stack, result.sign.stack]:
            yield f"{row.key}: a small tree took another stack than the full run"
        # The estimator reads up to 8% low, so less than this is no speed-up.
        least = 1.5 if row.hash == "sha256" else 1.1
        for i, printed in enumerate(CYCLES[row.key][:2]):
            ratio = printed / found.cycles(row)[i]
            if ratio < least and (row, i) != (MISPRINTED, 0):
                yield f"{row.key}: {OPERATIONS[i]} is only {ratio:.2f} times as fast as the paper's"
    for key, rows in found.stack_groups().items():
        for i, printed in enumerate(STACK[key]):
            if found.stack(rows)[i] >= printed:
                yield f"{key}: {OPERATIONS[i]} takes no less stack than the paper's {printed} B"


def run(context: Context) -> None:
    emulator = Emulator(context)
    found = Findings(
        counted=emulator.build(),
        kernels={name: emulator.kernel(name) for name in HASHES},
        results=emulator.run_all(),
    )
    write_csv_files(context, found)
    campos_tables.write_all(context, found)
    failed = list(shortfalls(found))
    check(not failed, "\n".join(failed))
