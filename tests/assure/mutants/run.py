"""Measures the tests: which lines of the library they run, and which of its checks they need.

One build, by clang, serves both. Each check in it has a switch. The tests first run with all of
them on; then, for each check, those that made it refuse something run with it off.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from checks import with_switches
from exceptions import DOUBLED

ROOT = Path(__file__).resolve().parents[3]
FOLDER = ROOT / "build/mutants"
SOURCE, BUILD, RUNS = FOLDER / "source", FOLDER / "build", FOLDER / "runs"
PROGRAMS = [f"hbs_{kind}tests" for kind in ("", "backend_", "command_", "crash_", "hostile_")]
# This test compares the stacks of two runs. They always differ here, because the compiler spills
# the counters of line coverage onto the stack.
UPSET_BY_COUNTERS = "the dead stack does not depend on the seed after signing or making leaves"
VERIFIERS = [
    "engine/verifier",
    "engine/checker",
    "engine/decision",
    "engine/batch_lanes",
    "engine/batch_verifier",
    "lms/parser",
    "lms/verifier",
    "lms/scheme",
    "lms/codes",
    "xmss/verifier",
    "xmss/codes",
    "runtime/any_scheme",
    "runtime/verify",
]
CONTAINERS = [
    f"container/{name}"
    for name in [
        "cbor",
        "cose_parser",
        "cose",
        "der_reader",
        "cms_parser",
        "cms_digest",
        "cms",
        "x509",
    ]
]
STATE = [
    "sign/signer",
    "store/store",
    "store/mirrored_range",
    "store/range_record",
    "key/key_record",
    "store/witnessed_store",
    "store/flash_store",
    "store/flash_log",
    "host/state_file",
    "host/key_file/change_key",
    "host/key_file/key_file",
    "host/key_file/key_header",
    "host/key_file/key_state",
    "host/key_file/pending_key_files",
    "host/witness/witness",
    "host/witness/witness_file",
    "host/witness/folder_witness",
    "host/witness/service_witness",
]


def build():
    """Returns each check's label."""
    labels = []
    listed = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=ROOT, text=True).splitlines():
        contents = (ROOT / name).read_bytes()
        header = name.removeprefix("include/hbs/").removesuffix(".hpp")
        if header in VERIFIERS + CONTAINERS + STATE:
            contents = with_switches(contents.decode(), header, labels).encode()
        copy = SOURCE / name
        if not copy.exists() or copy.read_bytes() != contents:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(contents)
            shutil.copymode(ROOT / name, copy)
    flags = "-std=c++20 -O1 -w -D_GLIBCXX_ASSERTIONS -fprofile-instr-generate -fcoverage-mapping"
    settings = {
        "CMAKE_BUILD_TYPE": "None",
        "CMAKE_CXX_COMPILER": "clang++-19",
        "CMAKE_CXX_FLAGS": f"{flags} -include {SOURCE}/tests/assure/mutants/switch.hpp",
        "HBS_VECTORS_DIR": ROOT.parent / "shared/vectors",
    }
    options = [f"-D{name}={value}" for name, value in settings.items()]
    configure = ["cmake", "-GNinja", "-S", SOURCE, "-B", BUILD, *options]
    subprocess.run(configure, cwd=FOLDER, check=True, stdout=subprocess.DEVNULL)
    jobs = str(os.cpu_count())
    subprocess.run(["cmake", "--build", BUILD, "-j", jobs, "--target", *PROGRAMS], check=True)
    return labels


def all_tests():
    listing = subprocess.check_output(["ctest", "--test-dir", BUILD, "--show-only=json-v1"])
    commands = [test.get("command", [""]) for test in json.loads(listing)["tests"]]
    ours = [command for command in commands if Path(command[0]).name in PROGRAMS]
    return [command for command in ours if UPSET_BY_COUNTERS not in command]


def passes(command, seconds, **variables):
    """A test that hangs has failed."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    limited = ["timeout", "--signal=KILL", str(seconds), *command, "--abort"]
    done = subprocess.run(limited, cwd=RUNS, env=os.environ | variables, check=False, **quiet)
    return done.returncode == 0


def observe(number, command):
    """Returns how long the test takes, the test, and the checks that refused something in it."""
    log = RUNS / f"{number}.checks"
    log.touch()
    start = time.monotonic()
    if not passes(
        command, 1800, HBS_CHECK_LOG=str(log), LLVM_PROFILE_FILE=f"{RUNS}/{number}-%m.raw"
    ):
        print(f"this test fails with every check in place: {command[1]}")
        return None
    return time.monotonic() - start, command, {int(word) for word in log.read_text().split()}


def is_needed(check, observed):
    return any(
        not passes(command, 10 + 3 * seconds, HBS_MUTANT=str(check), LLVM_PROFILE_FILE="/dev/null")
        for seconds, command, checks in observed
        if check in checks
    )


def line_coverage():
    """Prints it, lists each file's in coverage.txt, and returns the share."""
    merged = FOLDER / "merged.profile"
    merge = ["llvm-profdata-19", "merge", "--failure-mode=all", "-o", merged, *RUNS.glob("*.raw")]
    subprocess.run(merge, check=True, stderr=subprocess.DEVNULL)
    programs = [next(BUILD.glob(f"tests/**/{name}")) for name in PROGRAMS]
    objects = [BUILD / "bin/hbs"] + [f"-object={program}" for program in programs]
    what = [f"-instr-profile={merged}", *objects, "-sources", SOURCE / "include"]
    (FOLDER / "coverage.txt").write_bytes(subprocess.check_output(["llvm-cov-19", "report", *what]))

    def share(title, *options):
        export = ["llvm-cov-19", "export", "-summary-only", *options, *what]
        lines = json.loads(subprocess.check_output(export))["data"][0]["totals"]["lines"]
        print(f"{title}: {lines['covered']} of {lines['count']} ran, {lines['percent']:.1f}%")
        return lines["percent"]

    of_all = share("lines")
    if "avx512vl" in Path("/proc/cpuinfo").read_text():
        return of_all
    return share("less the AVX-512 kernels, which this CPU lacks", "-ignore-filename-regex=avx512_")


def main():
    labels = build()
    shutil.rmtree(RUNS, ignore_errors=True)
    RUNS.mkdir()
    tests = all_tests()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        observed = sorted(
            filter(None, pool.map(observe, range(len(tests)), tests)), key=lambda run: run[0]
        )
        covered = line_coverage()
        needed = list(pool.map(lambda check: is_needed(check, observed), range(len(labels))))
    reached = set().union(*(checks for _, _, checks in observed))
    missed = 0
    for check, label in enumerate(labels):
        header, _, condition = label.split(":", 2)
        if needed[check]:
            continue
        if reason := DOUBLED.get(header, {}).get(condition.strip()):
            print(f"doubled {label} ({reason})")
        else:
            print("no test needs" if check in reached else "no test trips", label)
            missed += 1
    for title, headers in [("verifiers", VERIFIERS), ("containers", CONTAINERS), ("state", STATE)]:
        own = [
            need
            for need, label in zip(needed, labels, strict=True)
            if label.split(":")[0] in headers
        ]
        print(f"{title}: a test fails without {sum(own)} of {len(own)} checks")
    return 0 if covered >= 95 and missed == 0 and len(observed) == len(tests) else 1


if __name__ == "__main__":
    sys.exit(main())
