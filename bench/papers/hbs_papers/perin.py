"""Perin et al., Tuning the Winternitz hash-based digital signature scheme (2018)."""

import csv
import sys
from statistics import fmean

from . import perin_figures
from . import perin_printed as printed
from .machine import cpu_name
from .output import Context, Row, check, markdown_table
from .perin_cases import PROGRAM, Case, count, time

# By w. A larger saving would mean that the padding depends on the checksum, which is forgeable.
SPARED_BY_PADDING = {4: 12, 8: 224, 16: 65_520}
TOLERANCE = 0.01
LANE_TRIES = 3500
LONG_SEARCH = 2**20

StepKey = tuple[int, int, str]


def write_table_1(context: Context) -> None:
    rows = []
    for w, entries in printed.TABLE_I.items():
        for m, (used, unused) in zip(printed.DIGEST_BITS, entries, strict=True):
            (record,) = context.measure(PROGRAM, "field", w, m)
            bits, field = int(record["checksum_bits"]), int(record["field_bits"])
            check(bits == used, f"at w = {w} and m = {m} the checksum has {bits} bits, not {used}")
            ours, theirs = (bits, field - bits, field), (used, unused, used + unused)
            rows.append([w, m, *ours, *theirs, int(record["spared_steps"])])
    names = ["n_c", "n_u", "t2_w"]
    header = ["w", "m", *names, *(f"printed_{name}" for name in names), "spared_steps"]
    context.write_csv("perin-table-1", header, rows)
    header = ["w", "m", "n_c", "n_u", "t2·w", "Printed n_c", "n_u", "t2·w", "Steps spared"]
    context.write_table("perin-table-1", header, rows)


def check_padding(totals: dict[StepKey, list[int]]) -> None:
    for (w, tries, padding), steps in totals.items():
        if padding == "zeros":
            spared = {a - b for a, b in zip(steps, totals[w, tries, "ones"], strict=True)}
            check(spared == {SPARED_BY_PADDING[w]}, f"at w = {w}, WOTS-B spares {spared} steps")


def check_expectations(context: Context, means: dict[StepKey, float]) -> None:
    path = context.reference / "perin-expected.csv"
    if not path.exists():
        print(f"papers: {path.name} is absent, so nothing is compared with it", file=sys.stderr)
        return
    expected = {
        (int(record["w"]), int(record["R"]), record["padding"]): float(record["verify_steps"])
        for record in csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    }
    check(list(expected) == list(means), f"winternitz.csv does not have the rows of {path.name}")
    for key, mean in means.items():
        close = abs(mean / expected[key] - 1) <= TOLERANCE
        check(close, f"{key} takes {mean:.2f} steps, where {expected[key]} are expected")


def write_table_2(context: Context, messages: int) -> None:
    totals: dict[StepKey, list[int]] = {}
    rows = []
    for key, theirs in printed.TABLE_II.items():
        case = Case("fast_verify", *key)
        steps = count(context, "steps", case, messages)
        digest, checksum = steps["digest_steps"], steps["checksum_steps"]
        totals[key] = [a + b for a, b in zip(digest, checksum, strict=True)]
        ours = (fmean(digest), fmean(checksum), fmean(totals[key]))
        figures = [f"{value:,.2f}" for value in (*ours, *theirs)]
        rows.append([case.w, case.tries, case.variant("WOTS"), *figures])
    means = {key: fmean(steps) for key, steps in totals.items()}
    context.write_csv(
        "winternitz",
        ["w", "R", "padding", "verify_steps"],
        ([*key, f"{mean:.2f}"] for key, mean in means.items()),
    )
    header = ["w", "R", "Scheme", "Digest", "Checksum", "All", "Printed digest", "Checksum", "All"]
    note = f"Means over {messages:,} messages."
    context.write_text("perin-table-2", f"{markdown_table(header, rows)}\n{note}")
    check_padding(totals)
    check_expectations(context, means)


def timing_note(backend: str, messages: int, passes: int) -> str:
    return (
        f"{cpu_name()}, backend `{backend}`. Times are means over {messages:,} messages "
        f"of each one's best of {passes} passes."
    )


def table_3_rows(context: Context, name: str, messages: int, passes: int) -> list[Row]:
    cases = [Case(*key) for key in printed.TABLE_III]
    times = time(context, cases, messages, passes, portable=name == "portable")
    rows: list[Row] = []
    for case in cases:
        plain = case._replace(tries=1, padding="zeros")
        ours, our_plain = times[case][1:], times[plain][1:]
        theirs, their_plain = printed.TABLE_III[case[:4]], printed.TABLE_III[plain[:4]]
        row: list[object] = [case.aim, case.w, case.tries, case.variant("XMSS")]
        for i in (0, 1):
            row += [f"{ours[i] / 1e3:.3f}", f"{ours[i] / our_plain[i]:.2f}"]
            row += [f"{theirs[i]:.3f}", f"{theirs[i] / their_plain[i]:.2f}"]
        rows.append(row)
    backend = times[cases[0]].backend
    ratios = ["Ratio", "Printed", "Ratio"]
    header = ["Aim", "w", "R", "Scheme", "Sign, ms", *ratios, "Verify, ms", *ratios]
    note = timing_note(backend, messages, passes)
    context.write_text(f"perin-table-3-{name}", f"{markdown_table(header, rows)}\n{note}")
    return [[backend, *row] for row in rows]


def write_table_3(context: Context) -> None:
    rows = table_3_rows(context, "portable", *((4, 1) if context.quick else (64, 3)))
    rows += table_3_rows(context, "fastest", *((16, 2) if context.quick else (256, 5)))
    figures = [
        name
        for verb in ("sign", "verify")
        for name in (f"{verb}_ms", f"{verb}_ratio", f"printed_{verb}_ms", f"printed_{verb}_ratio")
    ]
    context.write_csv("perin-table-3", ["backend", "aim", "w", "R", "scheme", *figures], rows)


def write_lanes(context: Context) -> None:
    counted, timed, passes = (64, 8, 2) if context.quick else (2048, 256, 5)
    searches = [("fast_verify", 1, 0), ("fast_verify", LANE_TRIES, 0)]
    searches += [("fast_verify_on_lanes", LANE_TRIES, lanes) for lanes in (16, 32)]
    cases = [
        Case(aim, w, tries, padding, lanes)
        for w in (4, 8)
        for padding in ("zeros", "ones")
        for aim, tries, lanes in searches
    ]
    times = time(context, cases, timed, passes, portable=False)
    rows = []
    for case in cases:
        work = count(context, "passes", case, counted)
        aim = f"{case.lanes} lanes" if case.lanes else case.aim if case.tries > 1 else "no search"
        means = [f"{fmean(work[name]):.1f}" for name in ("steps", "passes_16", "passes_32")]
        verify = times[case].verify_us
        ratio = verify / times[Case("fast_verify", case.w, 1, "zeros")].verify_us
        rows.append([case.w, case.padding, aim, *means, f"{verify:.1f}", f"{ratio:.2f}"])
    header = ["w", "padding", "aim", "steps", "passes_16", "passes_32", "verify_us", "ratio"]
    context.write_csv("perin-lanes", header, rows)
    header = ["w", "Padding", "Aim", "Steps", "Passes on 16 lanes", "On 32", "Verify, µs", "Ratio"]
    note = f"R = {LANE_TRIES:,}. Steps and passes are means over {counted:,} messages.\n"
    note += timing_note(times[cases[0]].backend, timed, passes)
    context.write_text("perin-lanes", f"{markdown_table(header, rows)}\n{note}")


def write_long_search(context: Context) -> None:
    passes = 3 if context.quick else 15
    rows = [
        [record["set"], LONG_SEARCH, record["backend"], f"{float(record['sign_ms']):.1f}"]
        for record in context.measure(PROGRAM, "search", LONG_SEARCH, passes)
    ]
    context.write_csv("perin-search", ["set", "tries", "backend", "sign_ms"], rows)
    table = markdown_table(["Set", "Tries", "Backend", "Signature, ms"], rows)
    context.write_text("perin-search", f"{table}\n{cpu_name()}; best of {passes} passes.")


def run(context: Context) -> None:
    context.build(PROGRAM)
    messages = 2**12 if context.quick else 2**14
    write_table_1(context)
    write_table_2(context, messages)
    perin_figures.write_figure_2(context)
    perin_figures.write_figure_3(context, 2**9 if context.quick else messages)
    write_table_3(context)
    write_lanes(context)
    write_long_search(context)
