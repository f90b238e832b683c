"""Prints each budget beside what was measured. Exits with 1 if any is missed."""

import argparse
import sys
from collections.abc import Callable, Iterator

import amd
import browser
import command_line
from budgets import Figure

# To add a section, write a function that yields figures and name it here.
SECTIONS: dict[str, Callable[[], Iterator[Figure]]] = {
    "cli": command_line.read_and_match,
    "sequence": command_line.sequence,
    "growth": command_line.growth,
    "amd": amd.disassembly,
    "browser": browser.responsiveness,
    "size": browser.first_load,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"no section is called {unknown[0]}; choose from {', '.join(SECTIONS)}")
    print("| Work | Measured | Ratio | Budget | Result |\n|---|---|---|---|---|", flush=True)
    missed = False
    for name in names:
        for figure in SECTIONS[name]():
            print(figure.row(), flush=True)
            missed |= not figure.holds()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
