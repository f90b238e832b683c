"""The command line's budgets."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from budgets import Figure, duration, megabytes
from cublas import MATCHER, dump, reprospect
from processes import SASSMATCH, TOOLS, Command, Run, fastest, require_same_count, run

SEQUENCE = "findall(interleaved_instructions_are(like('LDG $a, *'), like('FFMA $s, $a, ...'), like('STG *, $s')))"


def counting(matcher: str, file: Path | str, flavor: str = "exact") -> Command:
    return [SASSMATCH, "match", "--count", "--json", "--flavor", flavor, matcher, file]


def count_of(measured: Run) -> int:
    return int(json.loads(measured.output)["count"])


def read_and_match() -> Iterator[Figure]:
    peer, ours = reprospect(), fastest(counting(MATCHER, dump()))
    require_same_count("the reprospect flavor", count_of(run(counting(MATCHER, dump(), "reprospect"))), peer.count)
    ripgrep = fastest([TOOLS / "programs/bin/rg", "--count", r"LDG\.E\.128", dump()])
    time, memory = duration("ours", ours.seconds), megabytes("ours", ours.peak_bytes)
    yield Figure("Command line: read and match", duration("ReProspect", peer.seconds), time, at_least=100)
    printing = duration("ours", fastest([SASSMATCH, "match", MATCHER, dump()]).seconds)
    yield Figure(
        "Command line: read, match and print each match", duration("ReProspect", peer.seconds), printing, at_least=100
    )
    yield Figure("Command line: beside a search with no parsing", duration("ripgrep", ripgrep.seconds), time)
    yield Figure("Command line: peak memory", memory, megabytes("dump", dump().stat().st_size), under=0.5)
    yield Figure("Command line: peak memory beside the peer", megabytes("ReProspect", peer.peak_bytes), memory)


def sequence() -> Iterator[Figure]:
    steps, single = fastest(counting(SEQUENCE, dump()), runs=5), fastest(counting(MATCHER, dump()))
    yield Figure(
        f"Three steps with variables ({count_of(steps):,} matches)",
        duration("sequence", steps.seconds),
        duration("one instruction", single.seconds),
        under=10,
    )


def piped(copies: int) -> Run:
    """Through a pipe, so that the copies need no room on the disk."""
    with subprocess.Popen(["cat", *[dump()] * copies], stdout=subprocess.PIPE) as cat:
        return run(counting(MATCHER, "-"), stdin=cat.stdout)


def growth() -> Iterator[Figure]:
    one, ten = (min((piped(copies) for _ in range(3)), key=lambda each: each.cpu_seconds) for copies in (1, 10))
    require_same_count("ten copies", count_of(ten), 10 * count_of(one))
    times = duration("ten copies", ten.cpu_seconds), duration("one", one.cpu_seconds)
    peaks = megabytes("ten copies", ten.peak_bytes), megabytes("one", one.peak_bytes)
    yield Figure("Ten times the size: processor time", *times, under=10)
    yield Figure("Ten times the size: peak memory", *peaks, under=10)
