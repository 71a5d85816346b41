"""The rows of Campos et al.'s Tables 9 to 12."""

from dataclasses import dataclass

Key = tuple[str, str, int, int, int]  # design, hash, w, h, d
Figures = tuple[int, int, int]  # keygen, sign, verify

COLUMNS = ("design", "hash", "w", "h", "d", "keygen", "sign", "verify")
OPERATIONS = COLUMNS[5:]

# The firmware's names, and the paper's.
HASHES = {
    "gimli": "gimli",
    "keccak22": "keccak800-22",
    "keccak12": "keccak800-12",
    "shake256": "shake256",
    "sha256": "sha256",
}
XMSS_DESIGNS = {"robust": "ROBUST", "simple": "SIMPLE", "pre": "SIMPLE+PRE"}
DESIGNS = (*XMSS_DESIGNS, "lms16", "lms256")


@dataclass(frozen=True)
class Row:
    design: str
    hash: str
    shape: int  # Height 5; height 10; height 10 in two layers.

    @property
    def tree_height(self) -> int:
        return 10 if self.shape == 1 else 5

    @property
    def layers(self) -> int:
        return 2 if self.shape == 2 else 1

    @property
    def key(self) -> Key:
        if self.design in XMSS_DESIGNS:
            name = f"{'XMSS' if self.layers == 1 else 'XMSSMT'}_{XMSS_DESIGNS[self.design]}"
        else:
            name = "LMS" if self.layers == 1 else "HSS"
        w = 256 if self.design == "lms256" else 16
        return (
            name,
            HASHES.get(self.hash, self.hash),
            w,
            self.layers * self.tree_height,
            self.layers,
        )

    @property
    def stack_key(self) -> Key:
        """As Table 12 prints it, with its slips, and with one row for both Keccak-p[800]."""
        name, hash_name, w, _, layers = self.key
        if name == "HSS" and hash_name not in ("gimli", "sha256"):
            name = "LMS"
        if self == Row("pre", "sha256", 1):
            name = "XMSS"
        return name, hash_name.split("-")[0], w, self.tree_height, layers


# SHAKE256 has no +PRE: its block is longer than the PRF's first 64 bytes.
ROWS = tuple(
    Row(design, hash_name, shape)
    for shape in range(3)
    for hash_name in HASHES
    for design in DESIGNS
    if (design, hash_name) != ("pre", "shake256")
)

# Its key generation lacks a digit.
MISPRINTED = Row("pre", "gimli", 0)
