"""Every method as a scikit-learn estimator."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pyinb.bridge import Model
from pyinb.costs import Costs
from pyinb.estimators.base import CostClassifier
from pyinb.estimators.classifiers import (
    INB,
    CostSensitiveAODE,
    CostSensitiveHNB,
    CostSensitiveNB,
    CostSensitiveTAN,
    StackedBayes,
    WekaMethod,
)
from pyinb.methods import require_known

__all__ = [
    "INB",
    "CostClassifier",
    "CostSensitiveAODE",
    "CostSensitiveHNB",
    "CostSensitiveNB",
    "CostSensitiveTAN",
    "StackedBayes",
    "WekaMethod",
    "load",
    "method",
]

_NAMED: list[type[CostClassifier]] = [
    INB,
    StackedBayes,
    CostSensitiveNB,
    CostSensitiveTAN,
    CostSensitiveAODE,
    CostSensitiveHNB,
]
_BY_METHOD = {kind.method: kind for kind in _NAMED}
_BY_CLASS_NAME = {kind.__name__: kind for kind in (*_NAMED, WekaMethod)}


def method(name: str, costs: Costs | None = None, **parameters: Any) -> CostClassifier:
    """The estimator for a name in `pyinb.METHODS`, or for any Weka classifier's command line.

    >>> method("inb", k=5)
    INB(k=5)
    """
    require_known(name)
    if name in _BY_METHOD:
        return _BY_METHOD[name](costs=costs, **parameters)
    return WekaMethod(name, costs=costs, **parameters)


def load(path: str | os.PathLike[str], allow: Sequence[str] = ()) -> CostClassifier:
    """Opens a model saved by `save`, by `pyinb fit` or by Weka.

    Only Weka's and pyinb's classes are loaded, and those whose names start with one of `allow`.
    """
    model = Model.load(Path(path), allow)
    saved = model.estimator
    if saved:
        kind: type[CostClassifier] = _BY_CLASS_NAME[saved["class"]]
        return kind(costs=model.costs, **saved["parameters"]).adopt(model)
    return _like(model).adopt(model)


def _like(model: Model) -> CostClassifier:
    """The estimator with the options of a model that Weka or the command line fitted."""
    java = model.java
    shared = {
        "costs": model.costs,
        "costs_predict": java.getCostsPredict(),
        "random_state": java.getSeed(),
    }
    for kind in _BY_METHOD.values():
        if (parameters := kind.parameters_of(java)) is not None:
            return kind(**shared, **parameters)
    return WekaMethod(model.method, **shared)
