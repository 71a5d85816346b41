"""Finds the checks in a header, and gives each a switch.

A check is a condition, or one side of an `||` in it, on which an `if` returns at once; but for
those that `exceptions.py` lists. The parsers of containers also have calls of `require`.
"""

import re

from exceptions import NO_CHECKS, OTHER_REFUSALS, REQUIREMENTS

IF = re.compile(r"\bif \(")
RETURNS = re.compile(r"\s*(\{\s*)?return\b")
REQUIRE = re.compile(r"(?<!void )\brequire\(")
DECLARES = re.compile(r"(?:const )?[\w:]+ (\w+) =\s")


def outside_brackets(text, start):
    """Yields each position from `start` that no bracket encloses, up to the one that closes."""
    depth = 0
    for at in range(start, len(text)):
        depth -= text[at] in ")]}"
        if depth <= 0:
            yield at
        if depth < 0:
            return
        depth += text[at] in "([{"


def early_returns(text):
    """Yields the start and end of each condition."""
    for found in IF.finditer(text):
        *inside, end = outside_brackets(text, found.end())
        if not RETURNS.match(text, end + 1):
            continue
        start = max([found.end()] + [at + 1 for at in inside if text[at] == ";"])
        for at in inside:
            if at >= start and text.startswith("||", at):
                yield start, at
                start = at + 2
        yield start, end


def requirements(text):
    """Yields the start and end of the first argument of each call of `require`."""
    for found in REQUIRE.finditer(text):
        *inside, end = outside_brackets(text, found.end())
        yield found.end(), next((at for at in inside if text[at] == ","), end)


def places_of(expressions, text):
    for expression in expressions:
        pattern = "(?<!`)" + r"\s+".join(map(re.escape, expression.split()))
        places = [found.span() for found in re.finditer(pattern, text)]
        if not places:
            raise LookupError(f"exceptions.py is out of date: {expression}")
        yield from places


def with_switches(text, name, labels):
    """Returns the text, on the same lines, and adds to `labels` one for each check."""

    def words(place):
        return " ".join(text[slice(*place)].split())

    required = [*places_of(REQUIREMENTS.get(name, []), text), *requirements(text)]
    refusals = [
        place
        for place in early_returns(text)
        if words(place) not in NO_CHECKS.get(name, [])
        and not any(place[0] <= start < place[1] for start, _ in required)
    ]
    refusals += places_of(OTHER_REFUSALS.get(name, []), text)
    out, done = "", 0
    for start, end in sorted(required + refusals):
        condition, switch = text[start:end], f"::hbs_check({len(labels)})"
        line = text.count("\n", 0, start) + 1
        labels.append(f"{name}:{line}: {words((start, end))}")
        if (start, end) in required:
            condition = f"(({condition}) || !{switch})"
        elif declared := DECLARES.match(condition):
            condition = f"{condition}; {declared[1]} && {switch}"
        else:
            condition = f"(({condition}) && {switch})"
        out += text[done:start] + condition
        done = end
    return out + text[done:]
