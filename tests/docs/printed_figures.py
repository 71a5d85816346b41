"""Fails unless the project itself has a printed figure for every row of Campos et al.

PYTHONPATH must have bench/papers.
"""

from hbs_papers.campos_printed import CYCLES, STACK
from hbs_papers.campos_rows import ROWS

assert list(CYCLES) == [row.key for row in ROWS], "the rows are not those of Tables 9 to 11"
assert list(STACK) == list({row.stack_key: 0 for row in ROWS}), "the rows are not Table 12's"
print(f"{len(CYCLES)} rows of cycles and {len(STACK)} of stack")
