"""Excel, OpenDocument and Parquet files."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from pyinb.errors import InputError, listed
from pyinb.files import open_bytes
from pyinb.io.source import Source
from pyinb.io.spelling import Spelling
from pyinb.io.table import Header
from pyinb.names import text

_SAMPLE_ROWS = 60
_ROWS_PER_PIECE = 1 << 16


class Workbook(Source):
    def pieces(self) -> Iterator[pd.DataFrame]:
        grid = [[text(cell) for cell in row] for row in self._cells()]
        header = Header(grid[:_SAMPLE_ROWS])
        columns = [pa.array(column, pa.large_string()) for column in zip(*grid, strict=True)]
        yield header.rows(columns, np.arange(1, len(grid) + 1))

    def spelling(self, sample: pd.DataFrame) -> Spelling:
        """Numeric cells were spelled just above, with points, whatever the text cells use."""
        return replace(super().spelling(sample), decimal=".")

    def _cells(self) -> list[list[Any]]:
        from python_calamine import CalamineError, CalamineWorkbook

        try:
            with open_bytes(self.path) as file:
                book = CalamineWorkbook.from_filelike(file)
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False)
                for name in book.sheet_names
            }
            names = [name for name, sheet in sheets.items() if sheet.height]
            if self.reading.sheet is None and len(names) > 1:
                raise InputError(f"it has the sheets {listed(names)}; choose one with --sheet")
            name = self.reading.sheet or (names or book.sheet_names)[0]
            if name not in sheets:
                raise InputError(f"there is no sheet '{name}'; the sheets are {listed(names)}")
            return sheets[name].to_python(skip_empty_area=False)
        except CalamineError as error:
            raise InputError(f"it is not a workbook that can be read: {error}") from None


class ParquetFile(Source):
    def pieces(self) -> Iterator[pd.DataFrame]:
        import pyarrow.parquet

        first = 1
        try:
            with open_bytes(self.path) as file:
                parquet = pyarrow.parquet.ParquetFile(file)
                batches = parquet.iter_batches(_ROWS_PER_PIECE) if parquet.metadata.num_rows else ()
                for batch in batches or [parquet.schema_arrow.empty_table()]:
                    yield _frame(batch).set_axis(range(first, first + len(batch)))
                    first += len(batch)
        except pa.ArrowException as error:
            raise InputError(f"it is not a Parquet file that can be read: {error}") from None


def _frame(batch: Any) -> pd.DataFrame:
    frame = batch.to_pandas(date_as_object=False)
    return frame.reset_index(drop=frame.index.names == [None])
