"""Cao et al., A full hardware implementation of XMSS (2022). Here w counts the bits in a digit."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from . import cao_printed as printed
from .machine import cpu_name
from .output import Context, Row, check, markdown_table

PROGRAM = "hbs_cao"
NODE_BYTES = 32
SIGNATURES = printed.GROUPS[-1].stop
# A grafted key has 2^9 real leaves, the fewest that reach the last index.
GRAFTED_HEIGHT = (SIGNATURES - 1).bit_length()
GROUP_NAMES = [f"{group.start} to {group.stop - 1}" for group in printed.GROUPS]


@dataclass(frozen=True)
class Units:
    chains: int
    l_tree_bytes: int
    leaf_blocks: int
    parent_blocks: int
    step_blocks: int
    open_blocks: int

    def keygen_blocks(self, height: int) -> int:
        leaves = 1 << height
        return self.open_blocks + leaves * self.leaf_blocks + (leaves - 1) * self.parent_blocks

    def leaves_in(self, traversal_blocks: int) -> int:
        """Exact, since all the parents of one signature cost less than a leaf."""
        leaves, rest = divmod(traversal_blocks, self.leaf_blocks)
        check(rest % self.parent_blocks == 0, "BDS hashed something besides leaves and parents")
        return leaves


@dataclass(frozen=True)
class Key:
    """The costs of a key's first signatures, by index."""

    height: int
    w: int
    whole: bool
    keygen_blocks: int
    leaves: list[int]
    traversal_blocks: list[int]
    sign_blocks: list[int]
    verify_blocks: list[int]

    @property
    def method(self) -> str:
        return "whole key" if self.whole else "grafted"


def measure_units(context: Context, w: int) -> Units:
    (record,) = context.measure(PROGRAM, "units", w)
    return Units(**{name: int(value) for name, value in record.items()})


def measure_key(context: Context, units: Units, height: int, w: int, *, whole: bool) -> Key:
    built = height if whole else GRAFTED_HEIGHT
    records = context.measure(PROGRAM, "bds", w, height, built, SIGNATURES)
    column = {name: [int(record[name]) for record in records] for name in records[0]}
    keygen_blocks = units.keygen_blocks(height)
    if whole:
        check(column["build_blocks"][0] == keygen_blocks, "key generation does not scale by leaves")
    traversal = column["traversal_blocks"]
    leaves = [units.leaves_in(blocks) for blocks in traversal]
    costs = (traversal, column["sign_blocks"], column["verify_blocks"])
    return Key(height, w, whole, keygen_blocks, leaves, *costs)


def one_time_pairs(key: Key) -> list[int]:
    """Signer and verifier share the chains' steps, so their sum does not depend on the digest."""
    return [sign + verify for sign, verify in zip(key.sign_blocks, key.verify_blocks, strict=True)]


def best_key(context: Context, units: Units, height: int, w: int) -> Key:
    """A whole key where there is time for one, which must then agree with the grafted key."""
    grafted = measure_key(context, units, height, w, whole=False)
    if height > (10 if context.quick else 16):
        return grafted
    whole = measure_key(context, units, height, w, whole=True)
    check(
        whole.traversal_blocks == grafted.traversal_blocks
        and one_time_pairs(whole) == one_time_pairs(grafted),
        f"at h = {height} and w = {w}, a grafted key does not cost what the whole key does",
    )
    return whole


def mean_over(group: range, values: Sequence[int]) -> float:
    return fmean(values[index] for index in group)


def beside(blocks: float, printed_cycles: int) -> Row:
    cycles = blocks * printed.CYCLES_PER_BLOCK
    return [round(blocks), round(cycles), printed_cycles, f"{cycles / printed_cycles:.2f}"]


BESIDE = ["Blocks", f"Cycles, at {printed.CYCLES_PER_BLOCK} a block", "Table V", "Ratio"]


def write_units(context: Context, units: dict[int, Units]) -> None:
    rows = []
    for w, each in units.items():
        nodes, bound = each.l_tree_bytes // NODE_BYTES, (each.chains - 1).bit_length()
        check(nodes <= bound, f"the L-tree holds {nodes} nodes for {each.chains} chains")
        blocks = (each.step_blocks, each.parent_blocks, each.leaf_blocks)
        rows.append([w, each.chains, nodes, bound, *blocks])
    header = ["w", "len", "L-tree nodes held", "ceil(log2 len)"]
    context.write_table("cao-units", [*header, "Blocks a step", "A parent", "A leaf"], rows)


def write_signatures(context: Context, keys: Sequence[Key]) -> None:
    context.write_csv(
        "cao-signatures",
        ["h", "w", "index", "leaves", "traversal_blocks", "sign_blocks", "verify_blocks", "method"],
        (
            [
                *(key.height, key.w, index, key.leaves[index], key.traversal_blocks[index]),
                *(key.sign_blocks[index], key.verify_blocks[index], key.method),
            ]
            for key in keys
            for group in printed.GROUPS
            for index in group
        ),
    )
    rows = []
    for key in keys:
        theirs = printed.algorithm_2_leaves(key.height, SIGNATURES)
        cycles = printed.TABLE_V[key.height, key.w].groups
        for name, group, paper in zip(GROUP_NAMES, printed.GROUPS, cycles, strict=True):
            leaves = [f"{mean_over(group, each):.2f}" for each in (key.leaves, theirs)]
            cost = beside(mean_over(group, key.sign_blocks), paper)
            rows.append([key.height, key.w, name, *leaves, *cost, key.method])
    header = ["h", "w", "Indexes", "Leaves", "Algorithm 2's", *BESIDE, "Method"]
    context.write_table("cao-signing", header, rows)


def check_algorithm_2() -> None:
    """The model explains the gap to Table V only if it gives the leaves that Table III implies."""
    leaves = printed.algorithm_2_leaves(10, SIGNATURES)
    for group, cycles in zip(printed.GROUPS, printed.GROUP_LEAF_CYCLES, strict=True):
        implied = round(len(group) * cycles / printed.LEAF_CYCLES)
        check(sum(leaves[index] for index in group) == implied, "Algorithm 2 misses Table III")


def write_keygen_and_verify(context: Context, keys: Sequence[Key]) -> None:
    keygen, verify = [], []
    for key in keys:
        paper = printed.TABLE_V[key.height, key.w]
        method = "measured" if key.whole else "scaled"
        keygen.append([key.height, key.w, *beside(key.keygen_blocks, paper.keygen), method])
        mean = fmean(key.verify_blocks)
        verify.append([key.height, key.w, *beside(mean, paper.verify), key.method])
    context.write_table("cao-keygen", ["h", "w", *BESIDE, "Method"], keygen)
    context.write_table("cao-verify", ["h", "w", *BESIDE, "Method"], verify)
    context.write_csv(
        "cao-keygen-verify",
        ["operation", "h", "w", "blocks", "cycles", "printed_cycles", "ratio", "method"],
        [*(["keygen", *row] for row in keygen), *(["verify", *row] for row in verify)],
    )


def write_share(context: Context) -> None:
    passes = 1 if context.quick else 9
    rows = []
    for height, w in printed.TABLE_V:
        for record in context.measure(PROGRAM, "share", w, height, passes):
            total, idle = float(record["seconds"]), float(record["idle_seconds"])
            each = 1e3 * total / len(printed.GROUPS[-1])
            rows.append([height, w, record["kernel"], f"{each:.2f}", f"{100 * idle / total:.1f}"])
    context.write_csv("cao-share", ["h", "w", "kernel", "bds_ms", "percent_outside_hash"], rows)
    header = ["h", "w", "Kernel", "BDS, ms a signature", "Outside hashing, %"]
    note = f"{cpu_name()}; indexes {GROUP_NAMES[-1]}; best of {passes} passes."
    context.write_text("cao-share", f"{markdown_table(header, rows)}\n{note}")


def write_traversals(context: Context) -> None:
    costs: dict[str, dict[int, int]] = {}
    storage: dict[str, int] = {}
    for record in context.measure(PROGRAM, "traversals", 1023 if context.quick else 31):
        costs.setdefault(record["traversal"], {})[int(record["index"])] = int(record["sign_blocks"])
        storage[record["traversal"]] = int(record["storage_bytes"])

    # Each of recompute's signatures is the whole tree, on top of what any traversal must do.
    sampled, floor = costs["recompute"], costs["cached<0>"]
    extra = {blocks - floor[index] for index, blocks in sampled.items()}
    check(len(extra) == 1, "the cost of recompute's path depends on the index")
    series = {name: list(blocks.values()) for name, blocks in costs.items()}
    series["recompute"] = [blocks + min(extra) for blocks in floor.values()]

    context.write_csv(
        "cao-traversals",
        ["traversal", "index", "sign_blocks", "method"],
        (
            [name, index, blocks, "measured" if index in costs[name] else "scaled"]
            for name, each in series.items()
            for index, blocks in enumerate(each)
        ),
    )
    context.write_table(
        "cao-traversals",
        ["Traversal", "Storage, bytes", "Mean blocks", "Worst"],
        (
            [f"`{name}`", storage[name], round(fmean(each)), max(each)]
            for name, each in series.items()
        ),
    )
    plot_traversals(context, series)


def plot_traversals(context: Context, series: dict[str, list[int]]) -> None:
    with context.plot("cao-traversals", height=8) as figure:
        panels = figure.subplots(len(series), sharex=True)
        for number, (axes, (name, blocks)) in enumerate(zip(panels, series.items(), strict=True)):
            axes.plot([each / 1e3 for each in blocks], linewidth=0.6, color=f"C{number}")
            axes.set_title(name, loc="left")
            # The BDS panels share a scale, so that k can be compared.
            family = name.partition("<")[0] if name.startswith("bds") else name
            top = max(max(each) for other, each in series.items() if other.startswith(family))
            axes.set(xlim=(0, len(blocks)), ylim=(0, 1.1 * top / 1e3))
        panels[-1].set_xlabel("Index of the signature (h = 10, w = 4)")
        figure.supylabel("SHA-256 blocks, in thousands", fontsize="medium")


def run(context: Context) -> None:
    context.build(PROGRAM)
    check_algorithm_2()
    units = {w: measure_units(context, w) for w in (2, 4)}
    keys = [best_key(context, units[w], height, w) for height, w in printed.TABLE_V]
    write_units(context, units)
    write_signatures(context, keys)
    write_keygen_and_verify(context, keys)
    write_share(context)
    write_traversals(context)
