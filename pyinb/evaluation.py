"""What methods cost on rows that they have not seen."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyinb.bridge import Dataset, Model
from pyinb.costs import Costs
from pyinb.errors import InputError, listed, note
from pyinb.inputs import as_labelled
from pyinb.jvm import java
from pyinb.methods import DEFAULT_COMPARISON, make_classifier

Rows = NDArray[np.int32]
Progress = Callable[[int, int], None]
"""Is told how many steps are done, and of how many."""


@dataclass(frozen=True)
class Outcome:
    """One method's decisions and probabilities for every test row."""

    method: str
    decisions: Rows
    probabilities: NDArray[np.float64]


@dataclass(frozen=True)
class Evaluation:
    test: Dataset
    costs: Costs | None
    prices: NDArray[np.float64]
    """As [actual, decided, row]."""
    outcomes: list[Outcome]
    design: str
    """How the rows were held out, in words."""

    def costs_in_words(self) -> str:
        return str(self.costs or "every error costs 1")

    def paid(self, decisions: Rows) -> NDArray[np.float64]:
        """The weighted cost of each row's decision."""
        return paid(self.test, self.prices, decisions)

    def constants(self) -> dict[str, Rows]:
        """Deciding every row the same way."""
        return {
            f"always {label}": np.full(len(self.test), position, np.int32)
            for position, label in enumerate(self.test.schema.labels)
        }

    def best_constant(self) -> tuple[str, Rows]:
        return min(self.constants().items(), key=lambda item: self.paid(item[1]).sum())

    def confusion(self, decisions: Rows) -> NDArray[np.float64]:
        """Weighted counts, as [actual, decided]."""
        classes = len(self.test.schema.labels)
        cells = self.test.labels * classes + decisions
        counts = np.bincount(cells, self.test.weights, classes**2)
        return counts.reshape(classes, classes).astype(float)

    def table(self, with_constants: bool = False) -> pd.DataFrame:
        decided = {outcome.method: outcome.decisions for outcome in self.outcomes}
        baseline = self.paid(self.best_constant()[1]).sum()
        rows = (decided | self.constants() if with_constants else decided).items()
        return pd.DataFrame([self._row(name, decisions, baseline) for name, decisions in rows])

    def _row(self, name: str, decisions: Rows, baseline: float) -> dict[str, Any]:
        total = self.paid(decisions).sum()
        counts = self.confusion(decisions)
        labels = self.test.schema.labels
        row = {
            "method": name,
            "total_cost": total,
            "average_cost": total / counts.sum(),
            "savings": (baseline - total) / abs(baseline) if baseline else np.nan,
            "saved": baseline - total,
            "errors": counts.sum() - counts.trace(),
        }
        if self.costs and self.costs.positive is not None:
            yes = labels.index(self.costs.positive)
            no = 1 - yes
            row |= {
                "tp": counts[yes, yes],
                "fp": counts[no, yes],
                "fn": counts[yes, no],
                "tn": counts[no, no],
            }
        by_label = pd.DataFrame(counts, labels, labels).to_dict("index")
        return row | {"confusion": by_label}


def evaluate(
    X: Any,
    y: Any = None,
    costs: Costs | None = None,
    methods: Sequence[str] = DEFAULT_COMPARISON,
    *,
    test: Any = None,
    folds: int = 10,
    seed: int = 1,
    sample_weight: Any = None,
    costs_predict: bool = False,
) -> pd.DataFrame:
    """Compares methods by stratified cross-validation, or on `test`, a pair (X, y).

    Returns a row for each method, with its `total_cost` and `average_cost`; `saved`, the cost
    saved against the cheapest constant decision; `savings`, that as a share of the constant
    decision's cost; and `confusion`, the counts as actual -> decided -> rows.
    """
    data = Dataset.for_training(*as_labelled(X, y), costs, sample_weight)
    if test is not None:
        pair = test if isinstance(test, tuple) else (test, None)
        test = Dataset.labelled(data.schema, *as_labelled(*pair))
    named = {method: method for method in ([methods] if isinstance(methods, str) else methods)}
    return run(data, costs, named, test, folds, seed, costs_predict).table()


def run(
    data: Dataset,
    costs: Costs | None,
    methods: Mapping[str, str],
    test: Dataset | None,
    folds: int,
    seed: int,
    costs_predict: bool = False,
    progress: Progress = lambda done, total: None,
) -> Evaluation:
    """Evaluates the methods, which map a name to show to the method that it stands for."""
    on_mean_costs = []
    for name, method in methods.items():  # refuses a bad one before any long work
        classifier = make_classifier(method, data.schema.matrix(costs), seed)
        if classifier.learnsFromCosts() and not classifier.thresholds():
            on_mean_costs.append(name)
    data.prices(costs)
    if test is None:
        folds = usable_folds(folds, len(data))
        tested, design = data, f"{folds}-fold cross-validation"
        splits = (
            (data.select(training), data.select(held_out), held_out)
            for training, held_out in stratified_folds(data, folds, seed)
        )
    else:
        tested, design, folds = test, "a separate test set", 1
        splits = (split for split in [(data, test, np.arange(len(test), dtype=np.int32))])
    prices = tested.prices(costs)
    shape = len(tested), len(data.schema.labels)
    outcomes = [Outcome(name, np.empty(shape[0], np.int32), np.empty(shape)) for name in methods]
    for fold, (training, held_out, rows) in enumerate(splits):
        for step, outcome in enumerate(outcomes):
            progress(fold * len(methods) + step, folds * len(methods))
            model = Model.fit(methods[outcome.method], training, costs, seed, costs_predict)
            decisions = model.decide(held_out)
            outcome.decisions[rows] = decisions.labels
            outcome.probabilities[rows] = decisions.probabilities
    result = Evaluation(
        tested, costs and costs.for_labels(data.schema.labels), prices, outcomes, design
    )
    if costs and costs.columns and on_mean_costs:
        note(f"{listed(on_mean_costs)} learned from the mean costs, not from each row's own")
    return result


def paid(rows: Dataset, prices: NDArray[np.float64], decisions: Rows) -> NDArray[np.float64]:
    return rows.weights * prices[rows.labels, decisions, np.arange(len(rows))]


def usable_folds(folds: int, rows: int) -> int:
    if folds < 2:
        raise InputError(f"cross-validation needs at least 2 folds, not {folds}")
    if folds > rows:
        note(f"there are only {rows} rows, so each is a fold")
    return min(folds, rows)


def stratified_folds(data: Dataset, count: int, seed: int) -> Iterator[tuple[Rows, Rows]]:
    """Each fold's training and held-out rows."""
    folds = java("pyinb.data.Folds")(data.java, count, java("java.util.Random")(seed))
    for fold in range(count):
        yield np.array(folds.training(fold), np.int32), np.array(folds.heldOut(fold), np.int32)
