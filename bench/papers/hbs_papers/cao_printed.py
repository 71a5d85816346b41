"""The figures that Cao et al. print, and their Algorithm 2. Here w counts the bits in a digit."""

from typing import NamedTuple

CYCLES_PER_BLOCK = 67  # Table IV.
LEAF_CYCLES = 312_788  # Table I, at w = 4.
GROUPS = (range(16), range(254, 270))
GROUP_LEAF_CYCLES = (586_732, 1_623_293)  # Table III: of a signature, at h = 10 and w = 4.
# Table IV: LUTs and flip-flops.
AREAS = {"verifier": (6_979, 10_860), "signer": (22_300, 31_237)}


class Cycles(NamedTuple):
    keygen: int
    groups: tuple[int, int]
    verify: int


# By (h, w).
TABLE_V = {
    (10, 2): Cycles(198_000_000, (352_000, 867_000), 81_000),
    (10, 4): Cycles(317_000_000, (709_000, 1_747_000), 160_000),
    (16, 2): Cycles(10_940_000_000, (312_000, 1_195_000), 93_000),
    (16, 4): Cycles(20_500_000_000, (740_000, 2_410_000), 180_000),
    (20, 2): Cycles(204_700_000_000, (319_000, 1_414_000), 99_000),
    (20, 4): Cycles(327_700_000_000, (752_000, 2_838_000), 191_000),
}


def algorithm_2_leaves(height: int, signatures: int) -> list[int]:
    """The leaves that each signature computes, with h/2 updates and no retained nodes."""
    # Of each unfinished treehash instance, by level. Its lowest set bit is the height of its tail.
    leaves_left: dict[int, int] = {}
    counts = []
    for index in range(signatures):
        tau = (~index & (index + 1)).bit_length() - 1
        for level in range(min(tau, height - 1)):
            if index + 1 + 3 * 2**level < 2**height:
                leaves_left[level] = 2**level
        updates = min(height // 2, sum(leaves_left.values()))
        for _ in range(updates):
            _, level = min((left & -left, level) for level, left in leaves_left.items() if left)
            leaves_left[level] -= 1
        counts.append(updates + (1 if tau == 0 else 0))
    return counts
