"""Perin et al., Tuning the Winternitz hash-based digital signature scheme (2018)."""

from .output import Context


def run(context: Context) -> None:
    context.build()
