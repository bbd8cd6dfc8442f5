"""A workspace and a table for every shape of plan, found by running the library's own planner.

Two plans have the same shape if they differ only in how many entries of A they keep or take from a
table: of each, only none, some and all are told apart. Of those that the signature buffer caches,
only whole entries are told from tails. A size is given as the bytes beyond the call's smallest
workspace, which is the same number on every processor.
"""

from fnmatch import fnmatchcase
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tests.support import compiler
from tests.support.commands import run

PRIVATE = "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER"
# In the order of plan_reader.c. Deriving the public key has the plan of key generation.
WITH_SECRETS = ("keygen", "sign", "sign_checked", "seed_public_key", "seed_sign")
CALLS = (*WITH_SECRETS, "verify", "verify_stored")
TRANSFORMED = 3
ROWS_AND_COLUMNS = {44: (4, 4), 65: (6, 5), 87: (8, 7), 2: (4, 4), 3: (6, 5), 5: (8, 7)}


class Plan(NamedTuple):
    """The struct of plan_reader.c."""

    rows: int
    own_rows: int
    attempts: int
    tabled: int
    kept: int
    vector: int
    cached: int
    caches_whole_entries: int
    tails_of_y: int
    keeps_c_hat: int


class Case(NamedTuple):
    shape: str
    call: str
    entries: int  # of A, in the table
    extra: int
    plan: Plan


def shape_of(call, entries, plan, all_entries):
    is_whole = plan.tabled + plan.kept == all_entries
    parts = [
        f"rows {plan.rows}",
        f"borrowed {plan.rows - plan.own_rows}" * (plan.rows > plan.own_rows),
        "two attempts" * (plan.attempts == 2),
        ("all kept" if is_whole else "some kept") * (plan.kept > 0),
        "the rest cached" * plan.caches_whole_entries,
        ("in quarters", "", "y packed", "transformed")[plan.vector],
        "NTT(c) kept" * (plan.keeps_c_hat and plan.vector != TRANSFORMED),
        ("whole table" if entries == all_entries else "short table") * (entries > 0),
    ]
    return f"{call}: {', '.join(filter(None, parts))}"


@cache
def _planner_lines(algorithm, is_private=False):
    source = Path(__file__).with_name("shapes.c")
    program = compiler.host_program(source, "-O1", *[PRIVATE] * is_private)
    return [list(map(int, line.split())) for line in run(program, algorithm).splitlines()]


def first_sizes_on_the_host(algorithm, entries):
    """Each size at which key generation, signing or verification changes its plan."""
    k, columns = ROWS_AND_COLUMNS[algorithm]
    wanted = ("keygen", 0), ("sign", entries), ("verify", entries * (entries == k * columns))
    lines = _planner_lines(algorithm)
    return sorted({size for n, tabled, _, size, *_ in lines if (CALLS[n], tabled) in wanted})


def turns_of_signing(algorithm):
    """The sizes at which signing without a table changes in more than its entries of A."""
    plans = [
        (extra, Plan(*fields)._replace(kept=0, cached=0, caches_whole_entries=0))
        for number, entries, extra, _, *fields in _planner_lines(algorithm)
        if (CALLS[number], entries) == ("sign", 0)
    ]
    return [extra for (_, before), (extra, after) in pairwise(plans) if before != after]


@cache
def every_case(algorithm, is_private=False):
    """For each shape the least workspace that has it, in which an overrun shows soonest."""
    k, columns = ROWS_AND_COLUMNS[algorithm]
    # The best short table has a whole row, and ends within the next.
    lines = sorted(
        _planner_lines(algorithm, is_private),
        key=lambda line: (line[0], line[1] not in (0, columns + 1)),
    )
    cases = {}
    for number, entries, extra, _, *fields in lines:
        call, plan = CALLS[number], Plan(*fields)
        shape = shape_of(call, entries, plan, k * columns)
        is_for_ml_dsa = call not in ("keygen", "sign", "sign_checked") and (call, entries) != (
            "verify",
            0,
        )
        if algorithm > 5 or not is_for_ml_dsa:
            cases.setdefault(shape, Case(shape, call, entries, extra, plan))
    return tuple(cases.values())


def cases(algorithm, flags=(), patterns=("*",), calls=WITH_SECRETS):
    """Those of a build with these flags whose shape matches one of the patterns."""
    found = [case for case in every_case(algorithm, PRIVATE in flags) if case.call in calls]
    chosen = [[case for case in found if fnmatchcase(case.shape, each)] for each in patterns]
    assert all(chosen), f"a pattern of {patterns} matches no shape"
    return list(dict.fromkeys(case for group in chosen for case in group))


def sample(algorithm, flags=()):
    """The smallest workspace of each call, the other two settings, a short table in each of the
    three, and two attempts to a pass."""
    k, _ = ROWS_AND_COLUMNS[algorithm]
    patterns = ["keygen: rows 1", f"keygen: rows {k}", "sign: *two attempts, some kept"]
    for table in "", ", short table":
        patterns += f"sign: rows {k}{table}", f"sign: *all kept, transformed{table}"
    smallest = [x for x in cases(algorithm, flags) if x.extra == 0 and "whole" not in x.shape]
    return smallest + cases(algorithm, flags, patterns)
