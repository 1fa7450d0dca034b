"""How labels, categories and column names are spelled and matched."""

import math
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from numbers import Integral, Real
from typing import Any


def text(value: object) -> str:
    """The name that Weka knows a value by. 1.0 is "1", because a gap turns ints into floats."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Real) and not isinstance(value, Integral) and float(value).is_integer():
        return str(int(float(value)))
    return str(value)


def column_names(frame: Any) -> list[str]:
    return [name if type(name) is str else text(name) for name in frame.columns.tolist()]


def several(names: str | Iterable[str]) -> tuple[str, ...]:
    """One name is not a sequence of letters."""
    return (names,) if isinstance(names, str) else tuple(names)


def folded(value: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", text(value)).split()).casefold()


def amount(value: float) -> str:
    """A cost or a count, for people."""
    if value == round(value):
        return f"{value + 0:,.0f}"
    return f"{value:,.2f}" if abs(value) >= 1 else f"{value:.3g}"


def percent(share: float) -> str:
    return "-" if math.isnan(share) else f"{share:.1%}"


class Matcher:
    """Finds a name's position: exactly, or else ignoring case and spaces where that is clear."""

    def __init__(self, names: Iterable[object]) -> None:
        self._exact = {text(name): position for position, name in enumerate(names)}
        self._last: tuple[Any, list[int]] = None, []

    @cached_property
    def _loose(self) -> dict[str, int]:
        loose: dict[str, int] = {}
        for name, position in self._exact.items():
            loose[folded(name)] = -1 if folded(name) in loose else position
        return loose

    def find(self, name: object) -> int:
        """The position, or -1."""
        exact = self._exact.get(text(name))
        return self._loose.get(folded(name), -1) if exact is None else exact

    def find_all(self, index: Any) -> list[int]:
        """The position of each name in a pandas Index. Slices of a frame bring the same one."""
        last, found = self._last
        if index is not last:
            found = [self.find(name) for name in index.tolist()]
            self._last = index, found
        return found
