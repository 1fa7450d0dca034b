"""Finds the table in a grid of text: its header, and the rows under it that hold anything."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pyinb.errors import InputError, listed

MOST_COLUMNS = 100_000


class Header:
    """The first row that is about as full as the rows below it. Titles above it are passed over."""

    def __init__(self, top: Sequence[Sequence[str]]) -> None:
        filled = [sum(bool(cell.strip()) for cell in row) for row in top]
        if not any(filled):
            raise InputError("it is empty")
        body = [row for row, count in zip(top, filled, strict=True) if count >= min(2, max(filled))]
        self.width = max(Counter(map(len, body)).items(), key=lambda item: item[::-1])[0]
        require_few_enough(self.width)
        fullest = max(n for row, n in zip(top, filled, strict=True) if len(row) == self.width)
        enough = min(fullest, max(2, 0.6 * fullest))
        position = next(i for i, row in enumerate(top) if filled[i] >= enough and not _remark(row))
        self.row = position + 1
        cells = [" ".join(cell.split()) for cell in top[position]]
        if any(cells[self.width :]):
            raise InputError(
                f"the header has {len(cells)} names, but rows have {self.width} values"
            )
        cells = (cells + [""] * self.width)[: self.width]
        below = [row for row in top[position + 1 :] if len(row) == self.width]
        # A separator at the end of each line makes a column with no name and no values.
        used = [i for i, cell in enumerate(cells) if cell or any(row[i].strip() for row in below)]
        self._names = {i: cells[i] or f"unnamed {i + 1}" for i in used}
        _require_names(list(self._names.values()), self.row)
        if any(cells[i] and _recurs(cells, i, below) for i in used):
            raise InputError(_holds_data(cells, self.row))

    def rows(self, columns: Sequence[Any], numbers: NDArray[np.int64]) -> pd.DataFrame:
        """The table's rows among some of the grid's, which have the given row numbers."""
        table = pa.table({name: columns[i] for i, name in self._names.items()})
        wanted = (numbers > self.row) & ~_blank(table)
        if not wanted.all():
            table = table.filter(wanted)
        return table.to_pandas().set_axis(numbers[wanted])


def require_few_enough(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            f"there are {columns:,} columns; the limit is {MOST_COLUMNS:,}. Select some first"
        )


def _remark(row: Sequence[str]) -> bool:
    return bool(re.match(r"# \w", row[0]))


def _require_names(names: list[str], row: int) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(
            f"row {row}, the header, repeats {listed(repeated)}; columns need own names"
        )
    if any(re.fullmatch(r"-?\d*[.,]\d+", name) for name in names):
        raise InputError(_holds_data(names, row))


def _recurs(header: list[str], column: int, below: list[Sequence[str]]) -> bool:
    """Whether a word in a row that also holds numbers is a usual value of its column."""
    name = header[column]
    times = sum(row[column].strip() == name for row in below)
    others_are_numbers = any(cell.lstrip("-").isdigit() for cell in header)
    return others_are_numbers and not name.isdigit() and times > len(below) / 20


def _holds_data(cells: list[str], row: int) -> str:
    return f"row {row} holds data ({listed(cells, 4)}), but must name the columns"


def _blank(table: Any) -> NDArray[np.bool_]:
    blank = np.ones(len(table), bool)
    for column in table.columns:
        if not blank.any():
            break
        blank &= pc.equal(pc.utf8_trim_whitespace(column), "").to_numpy()
    return blank
