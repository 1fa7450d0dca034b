"""Other libraries' cost-sensitive classifiers, with their defaults."""

from collections.abc import Iterator
from typing import Any

import joblib
import numpy as np
import pandas as pd
from empulse.models import CSBoostClassifier, CSLogitClassifier
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

_fitted: dict[str, Any] = {}


class Remembering(ClassifierMixin, BaseEstimator):
    """Fits the same rows once, as a threshold is tuned on the same folds for each cost model."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: Any, y: Any) -> "Remembering":
        key = joblib.hash((repr(self.estimator), X, y))
        if key not in _fitted:
            _fitted[key] = clone(self.estimator).fit(X, y)
        self.fitted_ = _fitted[key]
        self.classes_ = self.fitted_.classes_
        return self

    def predict_proba(self, X: Any) -> Any:
        return self.fitted_.predict_proba(X)


def as_numbers() -> Any:
    """Standardised numbers with gaps filled and flagged, and one-hot categories."""
    numbers = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    categories = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (categories, make_column_selector(dtype_exclude="number")),
    )


def decisions(
    X: pd.DataFrame, y: np.ndarray, test: pd.DataFrame, costs: dict[str, tuple[float, float]]
) -> Iterator[tuple[str, str, np.ndarray]]:
    """Each peer's decisions under each cost model, which gives fp and fn. Labels are 0 and 1."""
    _fitted.clear()
    X = X.dropna(axis=1, how="all")  # HistGradientBoosting fails on an empty column
    test = test[X.columns]
    encoder = as_numbers().fit(X)
    numbers = encoder.transform(X), encoder.transform(test)
    scikit_learn = {
        "RandomForest": (RandomForestClassifier(random_state=0), numbers),
        "HistGradientBoosting": (HistGradientBoostingClassifier(random_state=0), (X, test)),
        "LogisticRegression": (LogisticRegression(max_iter=1000), numbers),
    }
    for model, (fp, fn) in costs.items():
        scorer = make_scorer(total_cost, greater_is_better=False, fp=fp, fn=fn)
        for name, (estimator, (rows, test_rows)) in scikit_learn.items():
            probabilities = Remembering(estimator).fit(rows, y).predict_proba(test_rows)[:, 1]
            yield name, model, probabilities >= fp / (fp + fn)
            tuned = TunedThresholdClassifierCV(Remembering(estimator), scoring=scorer)
            try:
                yield f"{name}, tuned", model, tuned.fit(rows, y).predict(test_rows)
            except ValueError:  # it refuses constant predictions, as boosting gives on few rows
                yield f"{name}, tuned", model, probabilities >= fp / (fp + fn)
        for name, decided in empulse_decisions(numbers[0], y, numbers[1], fp, fn):
            yield name, model, decided


def empulse_decisions(
    X: np.ndarray, y: np.ndarray, test: np.ndarray, fp: float, fn: Any
) -> Iterator[tuple[str, np.ndarray]]:
    """The costs are in their loss, so their own `predict` is their decision."""
    for name, kind in (("CSLogit", CSLogitClassifier), ("CSBoost", CSBoostClassifier)):
        yield name, kind().fit(X, y, fp_cost=fp, fn_cost=fn).predict(test)


def total_cost(actual: Any, decided: Any, fp: float, fn: Any) -> float:
    actual, decided = np.asarray(actual, bool), np.asarray(decided, bool)
    return float(np.sum(fp * (decided & ~actual) + fn * (actual & ~decided)))
