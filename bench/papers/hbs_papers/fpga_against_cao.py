"""Sets the hardware's figures beside Tables IV to VII of Cao et al."""

from collections.abc import Iterator, Mapping

from . import docs
from .cao_printed import AREAS, TABLE_V
from .fpga_tools import Area
from .output import Context, Row

Cycles = Mapping[str, Mapping[str, int]]
WORK = ("keygen", "sign_0_to_15", "sign_254_to_269", "verify")


def library_blocks(context: Context, height: int, bits: int) -> list[int]:
    """For each of WORK, as the page of the paper has them."""
    page = context.root / "docs/papers/cao.md"
    return [
        int(row["Blocks"].replace(",", ""))
        for table in ("cao-keygen", "cao-signing", "cao-verify")
        for row in docs.read_table(page, table)
        if (row["h"], row["w"]) == (str(height), str(bits))
    ]


def short(cycles: float) -> str:
    if cycles >= 1e9:
        return f"{cycles / 1e9:.1f} G"
    return f"{cycles / 1e6:.0f} M" if cycles >= 1e7 else f"{cycles / 1e3:,.0f} k"


def cycle_rows(context: Context, cycles: Cycles) -> Iterator[Row]:
    for (height, bits), printed in sorted(TABLE_V.items()):
        theirs = (printed.keygen, *printed.groups, printed.verify)
        yield (height, 2**bits, "The paper", *map(short, theirs), "printed")
        for build in ("1", "4") if bits == 4 else ("w4_1",):
            measured = {**cycles[f"xmss_signer_{build}"], **cycles[f"xmss_verifier_{build}"]}
            low, tall = library_blocks(context, 10, bits), library_blocks(context, height, bits)
            per_block = measured["keygen"] / low[0]
            ours = [
                measured[work] + (more - less) * per_block
                for work, less, more in zip(WORK, low, tall, strict=True)
            ]
            design = "4 cores" if build == "4" else "1 core"
            yield (
                height,
                2**bits,
                design,
                *map(short, ours),
                "simulated" if height == 10 else "scaled",
            )


def area_rows(areas: Mapping[str, Area], cycles: Cycles) -> Iterator[Row]:
    printed = TABLE_V[10, 4]
    for part, work, their_cycles in (
        ("verifier", "verify", printed.verify),
        ("signer", "sign_254_to_269", printed.groups[1]),
    ):
        luts, ffs = AREAS[part]
        yield (f"The paper's {part}", luts, ffs, "1.0", "1.0")
        for cores, words in ("1", "1 core"), ("4", "4 cores"):
            ours = areas[f"xmss_{part}_{cores}"]
            faster = their_cycles / cycles[f"xmss_{part}_{cores}"][work]
            gains = faster * luts / ours.luts, faster * (luts + ffs) / (ours.luts + ours.ffs)
            yield (f"Ours, {words}", ours.luts, ours.ffs, *(f"{gain:.1f}" for gain in gains))


def write(context: Context, areas: Mapping[str, Area], cycles: Cycles) -> None:
    header = ("h", "w", "Design", "Keygen", "Sign 0 to 15", "Sign 254 to 269", "Verify", "Method")
    context.write_table("fpga-cao-cycles", header, cycle_rows(context, cycles))
    gains = ("Design", "LUTs", "FFs", "Gain in LUTs times cycles", "The same with FFs")
    context.write_table("fpga-cao-area", gains, area_rows(areas, cycles))
