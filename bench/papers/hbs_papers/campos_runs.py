"""Runs the firmware of bench/papers/campos/ in the estimator, and scales the long rows."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .campos_rows import ROWS, Row
from .output import Context, check

KERNELS = {
    "gimli": "gimli",
    "keccak22": "keccak_p800_22",
    "keccak12": "keccak_p800_12",
    "shake256": "keccak_f1600",
    "sha256": "sha256_block",
}

# SHA-256 under the counting policy, for Tables 5 and 7.
COUNTED_ROWS = tuple(
    Row(design, "counted", shape) for shape in (1, 2) for design in ("lms16", "simple")
)

KEYGEN, KEYGEN_AND_SIGN, VERIFY = range(3)


class Cost(NamedTuple):
    cycles: int
    stack: int
    calls: int
    blocks: int
    hash_cycles: int

    def grown(self, leaves: int, small: "Cost", large: "Cost", apart: int) -> "Cost":
        """With more leaves, at the rate between two key generations that are `apart` in leaves."""
        figures = zip(self, small, large, strict=True)
        more = Cost(*(own + (high - low) * leaves // apart for own, low, high in figures))
        return more._replace(stack=self.stack)


@dataclass(frozen=True)
class Result:
    keygen: Cost
    sign: Cost
    verify: Cost
    scaled: tuple[Cost, Cost]  # What scaling gives, whether or not the row was also run in full.
    measured: bool

    @property
    def costs(self) -> tuple[Cost, Cost, Cost]:
        return self.keygen, self.sign, self.verify

    @property
    def method(self) -> str:
        return "measured" if self.measured else "scaled"


class Emulator:
    def __init__(self, context: Context) -> None:
        self.samples = 2 if context.quick else 16
        self._context = context
        self._estimator = context.root / "build/release/bin/hbs_m4_estimate"
        self._firmware = context.root / "build/m4/targets/cortex-m4"
        self._signatures = self._firmware / "campos"
        # Scaling takes its rate from trees of height 1 and of this height.
        self._rate_height = 2 if context.quick else 3
        # A row is run in full if signing takes no more cycles than this. CYCCNT has 32 bits.
        self._budget = 100_000_000 if context.quick else 2_700_000_000

    def build(self) -> dict[Row, dict[str, str]]:
        """Returns what the host counted."""
        self._context.build("hbs_m4_estimate", preset="m4-tools")
        self._context.build("hbs_campos_firmware", preset="m4")
        self._context.build("hbs_campos")
        lines = self._context.measure("hbs_campos", self._signatures, self.samples)
        return {Row(line["design"], line["hash"], int(line["shape"])): line for line in lines}

    def kernel(self, hash_name: str) -> int:
        printed = self._estimate(self._firmware / "bench" / f"kernel_{KERNELS[hash_name]}.elf")
        return int(printed.stdout.split()[1])

    def run_all(self) -> dict[Row, Result]:
        rows = ROWS + COUNTED_ROWS
        suites = {Row(row.design, row.hash, 0) for row in rows}
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            larger = pool.map(lambda row: self._run(row, KEYGEN, self._rate_height)[0], suites)
            rates = dict(zip(suites, larger, strict=True))
            results = pool.map(lambda r: self._row(r, rates[Row(r.design, r.hash, 0)]), rows)
            return dict(zip(rows, results, strict=True))

    def _row(self, row: Row, larger: Cost) -> Result:
        keygen, sign = self._run(row, KEYGEN_AND_SIGN, 1)
        more = 2**row.tree_height - 2
        apart = 2**self._rate_height - 2
        scaled = (
            keygen.grown(more, keygen, larger, apart),
            sign.grown(more * row.layers, keygen, larger, apart),
        )
        measured = scaled[1].cycles <= self._budget
        keygen, sign = scaled
        if measured:
            keygen, sign, _ = self._run(row, KEYGEN_AND_SIGN, row.tree_height)
        runs = self._run(row, VERIFY, 0)
        mean = Cost(*(sum(column) // len(runs) for column in zip(*runs, strict=True)))
        verify = mean._replace(stack=max(run.stack for run in runs))
        return Result(keygen, sign, verify, scaled, measured)

    def _run(self, row: Row, operation: int, height: int) -> list[Cost]:
        plain_hash = "sha256" if row.hash == "counted" else row.hash
        signatures = self._signatures / f"{row.design}_{plain_hash}_{row.shape}.bin"
        with tempfile.NamedTemporaryFile() as job:
            job.write(bytes([operation, row.shape, height, self.samples]))
            job.flush()
            ran = self._estimate(
                self._firmware / "campos" / f"campos_{row.design}_{row.hash}.elf",
                ["--load", f"{job.name}@0x08000000", "--load", f"{signatures}@0x08001000"],
            )
        costs = [Cost(*map(int, line.split())) for line in ran.stdout.splitlines()]
        total = int(re.findall(r"cycles=(\d+)", ran.stderr)[0])
        check(total - sum(cost.cycles for cost in costs) < 2**31, f"CYCCNT wrapped in {row.key}")
        return costs

    def _estimate(self, elf: Path, more: Sequence[str] = ()) -> subprocess.CompletedProcess[str]:
        command = [str(self._estimator), str(elf), *more]
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
        check(ran.returncode == 0, f"{elf.name} failed: {ran.stderr.strip()}")
        return ran
