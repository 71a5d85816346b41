"""Cao et al., A full hardware implementation of XMSS (2022)."""

from .output import Context


def run(context: Context) -> None:
    context.build()
