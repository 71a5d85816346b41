"""The entry point of ./dev fpga: it measures the hardware, and writes the tables."""

import argparse
import csv
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from . import docs, fpga_against_cao
from .fpga_against_cao import WORK
from .fpga_tools import OUT, ROOT, area_of, lint, megahertz_of, read_builds
from .output import CheckError, Context, check

PAGE = ROOT / "docs/measurements/hardware.md"
BUILDS = read_builds()
SIMULATED = [name for name in BUILDS if "xmss" in name and "ram" not in name]
SYNTHESISED = [name for name in BUILDS if not name.startswith("short")]
LEAST_MEGAHERTZ = {"apb_verifier": 60, "apb_signer": 52}
# The most LUTs and flip-flops, and then cycles for each of WORK that the build does.
BUDGETS = {
    "xmss_verifier_1": (2_600, 4_300, 162_000),
    "xmss_verifier_4": (4_800, 8_000, 47_000),
    "lms_xmss_verifier_1": (3_200, 4_600, 40_000),
    "xmss_signer_1": (4_200, 13_500, 305_000_000, 540_000, 1_300_000),
    "xmss_signer_4": (6_600, 17_000, 95_000_000, 175_000, 410_000),
}


def output_of(program: str, argument: object) -> str:
    command = [str(OUT / "bin" / program), str(argument)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def with_m4(context: Context) -> None:
    printed = output_of("hbs_fpga_m4", ROOT / "build/m4/targets/cortex-m4/hbs_fpga_firmware.elf")
    rows = [
        (name, int(software), int(core), f"{int(software) / int(core):.1f}")
        for name, software, core in list(csv.reader(printed.splitlines()))[1:]
    ]
    context.write_table("fpga-m4", ("Set", "In software", "Through the core", "Ratio"), rows)


def measure(context: Context) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outputs = {name: pool.submit(output_of, "hbs_fpga_measure", name) for name in SIMULATED}
        found = pool.map(area_of, [BUILDS[name] for name in SYNTHESISED])
        areas = dict(zip(SYNTHESISED, found, strict=True))
        cycles = {name: json.loads(output.result()) for name, output in outputs.items()}

    def start(name: str) -> tuple[str, int]:
        return BUILDS[name].family, BUILDS[name].cores

    context.write_csv(
        "results",
        ("build", "cores", "luts", "ffs", "brams", *WORK),
        [
            (*start(name), *area, *(cycles.get(name, {}).get(work, "") for work in WORK))
            for name, area in areas.items()
        ],
    )
    context.write_table(
        "fpga-builds",
        ("Build", "Cores", "LUTs", "FFs", "Keygen", "Sign 0 to 15", "Sign 254 to 269", "Verify"),
        [
            (
                *start(name),
                area.luts,
                area.ffs,
                *(cycles.get(name, {}).get(work, "-") for work in WORK),
            )
            for name, area in areas.items()
        ],
    )
    fpga_against_cao.write(context, areas, cycles)
    with_m4(context)
    for name, budget in BUDGETS.items():
        used = (*areas[name][:2], *(cycles[name][work] for work in WORK if work in cycles[name]))
        fits = all(figure <= most for figure, most in zip(used, budget, strict=True))
        check(fits, f"{name} takes {used}, and its budget is {budget}")


def route(context: Context) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        rates = list(pool.map(megahertz_of, [BUILDS[name] for name in LEAST_MEGAHERTZ]))
    for (name, least), rate in zip(LEAST_MEGAHERTZ.items(), rates, strict=True):
        check(rate >= least, f"{name} reaches {rate:.1f} MHz, and must reach {least}")
    rows = [(name, f"{rate:.1f}") for name, rate in zip(LEAST_MEGAHERTZ, rates, strict=True)]
    context.write_table("fpga-clock", ("Build", "MHz"), rows)


def check_quickly(context: Context) -> None:
    """Lints every build, runs the firmware, and holds one build's area to the manual's."""
    for build in BUILDS.values():
        lint(build)
    with_m4(context)
    build = BUILDS["lms_xmss_verifier_1"]
    area = area_of(build)
    print(f"{build.name}: {area}")
    rows = docs.read_table(PAGE, "fpga-builds")
    (row,) = [row for row in rows if (row["Build"], row["Cores"]) == (build.family, "1")]
    for column, found in ("LUTs", area.luts), ("FFs", area.ffs):
        limit = 1.02 * int(row[column].replace(",", ""))
        check(found <= limit, f"{build.name} has grown from {row[column]} {column} to {found}")


def main() -> int:
    tasks = {"measure": measure, "route": route, "check": check_quickly}
    parser = argparse.ArgumentParser(prog="./dev fpga")
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--docs", action="store_true", help="also update the tables in docs/")
    arguments = parser.parse_args()
    context = Context(ROOT, quick=False, docs=arguments.docs, folder=OUT.name)
    try:
        tasks[arguments.task](context)
        if arguments.docs:
            for page in PAGE, ROOT / "docs/papers/cao.md":
                docs.update(page, context.written, only={path.stem for path in context.written})
    except (CheckError, subprocess.CalledProcessError) as error:
        print(f"fpga: {error}", file=sys.stderr)
        return 1
    for path in context.written:
        print(path.read_text(encoding="utf-8") if path.suffix == ".md" else path.relative_to(ROOT))
        print()
    return 0


if __name__ == "__main__":
    sys.exit(main())
