"""Regenerates the tables and figures of three papers from the library."""
