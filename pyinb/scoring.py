"""Decides the rows of a file, a piece at a time."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from pyinb.bridge import Dataset, Model, Schema
from pyinb.bridge.schema import note_unseen
from pyinb.io import WEIGHT, Source
from pyinb.io.source import columns_named
from pyinb.names import text

_SAMPLE_ROWS = 10_000


def decision_table(model: Model, rows: Dataset) -> pd.DataFrame:
    """For each row: the decision, each class's probability, and the decision's expected cost."""
    decisions = model.decide(rows)
    labels = model.schema.labels
    columns = {
        "decision": pd.Categorical.from_codes(decisions.labels, labels),
        **{f"p_{text(label)}": decisions.probabilities[:, i] for i, label in enumerate(labels)},
        "expected_cost": decisions.expected_costs[np.arange(len(rows)), decisions.labels],
    }
    return pd.DataFrame(columns, rows.index)


def score_file(model: Model, source: Source) -> Iterator[pd.DataFrame]:
    """The file's own columns, then the decisions. The size of a piece never changes a result."""
    sample = source.head(_SAMPLE_ROWS)
    schema = model.schema
    schema = schema.reading(source.spelling(sample[columns_named(sample.columns, schema.names)]))
    together = _decided_together(model, schema, source) if model.java.poolsRows() else None
    unseen: Counter[str] = Counter()
    for piece in source.pieces():
        rows = Dataset.unlabelled(schema, piece, unseen)
        if together is None:
            decided = decision_table(model, rows)
        else:
            held_back = piece.index.isin(together.index)
            alone = decision_table(model, rows.select(np.flatnonzero(~held_back)))
            decided = pd.concat([alone, together.loc[piece.index[held_back]]]).sort_index()
        yield _beside(piece.drop(columns=WEIGHT, errors="ignore"), decided)
    note_unseen(unseen)


def _decided_together(model: Model, schema: Schema, source: Source) -> pd.DataFrame:
    """A first pass, which keeps only the rows whose decisions depend on each other."""
    waiting = pd.concat(
        piece.iloc[model.depend_on_batch(Dataset.unlabelled(schema, piece, Counter()))]
        for piece in source.pieces()
    )
    return decision_table(model, Dataset.unlabelled(schema, waiting, Counter()))


def _beside(rows: pd.DataFrame, decided: pd.DataFrame) -> pd.DataFrame:
    """The input's columns keep their names; ours give way."""
    while not decided.columns.intersection(rows.columns).empty:
        decided = decided.rename(columns=lambda name: f"pyinb_{name}" if name in rows else name)
    return pd.concat([rows, decided], axis=1)
