"""Fails unless every code sample in the README and the docs is cut from something that is run.

A sample is whole consecutive lines, less their common indentation, of a file in docs/examples/ that
a test names. A sample of ./dev commands has only those that .ci/run runs. A block marked `text` is
no sample.
"""

import re
import sys
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
PATTERNS = {
    "c": "*.c",
    "cpp": "*.[ch]pp",
    "python": "*.py",
    "sh": "*.sh",
    "cmake": "CMakeLists.txt",
}
RUNNERS = [
    "docs/examples/CMakeLists.txt",
    "tests/c/run",
    "tests/interop/test_boot_images.py",
    "tests/package/consume",
    "tests/cortex-m4/CMakeLists.txt",
    "tests/command/witness_program_test.cpp",
    "tests/fpga/CMakeLists.txt",
    "tests/fpga/driver_test.cpp",
    "tests/pipeline/test_ssh.py",
]


def has_a_test(path):
    name = path.parent.name if path.name == "CMakeLists.txt" else path.stem
    texts = (re.sub(r"(?m)^ *#.*", "", (ROOT / runner).read_text()) for runner in RUNNERS)
    return any(re.search(rf"\b{name}\b", text) for text in texts)


def is_cut_from(sample, path):
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    count = sample.count("\n")
    return any(dedent("".join(lines[at : at + count])) == sample for at in range(len(lines)))


def is_run_by_ci(sample):
    ci = re.findall(r"^\s*(\./dev \w+)", (ROOT / ".ci/run").read_text(), re.MULTILINE)
    return all(line.partition("#")[0].strip() in ci for line in sample.splitlines())


def is_run(language, sample):
    if language == "sh" and sample.startswith("./dev"):
        return is_run_by_ci(sample)
    files = (ROOT / "docs/examples").rglob(PATTERNS[language]) if language in PATTERNS else []
    return any(is_cut_from(sample, path) for path in files if has_a_test(path))


def main():
    samples = [
        (page, language, dedent(sample))
        for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
        for language, sample in BLOCK.findall(page.read_text(encoding="utf-8"))
        if language != "text"
    ]
    strays = [(page, sample) for page, language, sample in samples if not is_run(language, sample)]
    for page, sample in strays:
        print(f"{page.relative_to(ROOT)} has a sample that nothing runs:\n{sample}")
    print(f"{len(samples) - len(strays)} of {len(samples)} samples are run")
    return 0 if samples and not strays else 1


if __name__ == "__main__":
    sys.exit(main())
