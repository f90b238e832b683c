"""A figure is the ratio of two quantities, and the bounds that it must keep."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Quantity:
    name: str
    value: float
    unit: str

    def __str__(self) -> str:
        return f"{self.name} {self.value:,.{0 if self.value >= 100 else 1}f} {self.unit}"


def duration(name: str, seconds: float) -> Quantity:
    return Quantity(name, seconds * 1e3, "ms")


def megabytes(name: str, size: float) -> Quantity:
    return Quantity(name, size / 1e6, "MB")


@dataclass(frozen=True)
class Figure:
    work: str
    numerator: Quantity
    denominator: Quantity
    at_least: float = 0
    under: float = math.inf

    def ratio(self) -> float:
        return self.numerator.value / self.denominator.value

    def holds(self) -> bool:
        return self.at_least <= self.ratio() < self.under

    def row(self) -> str:
        budget = f"≥ {self.at_least:g}" if self.at_least else f"< {self.under:g}" if self.under < math.inf else ""
        result = budget and ("pass" if self.holds() else "FAIL")
        ratio = f"{self.ratio():.{2 if self.ratio() < 10 else 1}f}"
        return f"| {self.work} | {self.numerator} / {self.denominator} | {ratio} | {budget} | {result} |"
