"""Every method's fit and predict, from Python, on shapes that nothing was tuned to.

Each cell is our seconds and, in brackets, how many times faster that is than the faster of stock
Weka and scikit-learn. Java work is stopped at a deadline, and its time is then a bound.
"""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import cache
from typing import Any

import jpype
import numpy as np
import pandas as pd
from harness import instances, reference
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import TunedThresholdClassifierCV
from sklearn.naive_bayes import GaussianNB

import pyinb
from pyinb.bridge import Dataset
from pyinb.jvm import java

OUR_DEADLINE = 8
PEER_PATIENCE = 3
ONE_ROW = "one row"
BAYES = "weka.classifiers.bayes.NaiveBayes"
BINNED = (
    "weka.classifiers.meta.FilteredClassifier -F weka.filters.supervised.attribute.Discretize -W"
)
TAN = (
    f"{BINNED} weka.classifiers.bayes.BayesNet -- -D -Q weka.classifiers.bayes.net.search.local.TAN"
)

# Today's Weka has no AODE, so HNB, which fills the same table, stands in.
WEKA = {
    **dict.fromkeys(["nb", "thr", "wgt", "rus", "ros"], BAYES),
    **dict.fromkeys(["cs-nb", "discrete-nb"], f"{BINNED} {BAYES}"),
    **dict.fromkeys(["cs-tan", "tan"], TAN),
    **dict.fromkeys(
        ["cs-hnb", "hnb", "t-hnb", "cs-aode", "aode"], f"{BINNED} weka.classifiers.bayes.HNB"
    ),
    **dict.fromkeys(
        ["metacost", "metacost-nbc"],
        "weka.classifiers.meta.MetaCost -I 50 -cost-matrix {} -W " + BAYES,
    ),
    "t-lwnb": f"weka.classifiers.lazy.LWL -K 50 -W {BAYES}",
}
SCIKIT = {
    **dict.fromkeys(["nb", "thr", "wgt"], GaussianNB()),
    "rus": make_pipeline(RandomUnderSampler(), GaussianNB()),
    "ros": make_pipeline(RandomOverSampler(), GaussianNB()),
    "smote": make_pipeline(SMOTE(k_neighbors=1), GaussianNB()),
    "tuned": TunedThresholdClassifierCV(GaussianNB(), cv=10),
    "stack": HistGradientBoostingClassifier(),
}
SHAPES = {
    "100 rows": (100, 10, 2, "numbers"),
    "1M rows": (1_000_000, 6, 2, "numbers"),
    "5,000 columns": (300, 5000, 2, "numbers"),
    "sparse text": (1500, 1000, 2, "words"),
    "ties": (30_000, 8, 2, "nominal"),
    "30 classes": (6000, 12, 30, "numbers"),
    ONE_ROW: (3000, 10, 2, "numbers"),
}


class Shape:
    def __init__(self, name: str) -> None:
        rows, columns, classes, kind = SHAPES[name]
        random = np.random.default_rng(0)
        y = random.integers(classes, size=(2, rows)).min(axis=0)
        X = (
            random.normal(size=(rows, columns))
            + random.normal(0, 2 / columns**0.5, (classes, columns))[y]
        )
        X = {
            "numbers": X,
            "words": np.maximum(0, np.ceil(X - 2.3)),
            "nominal": (X > 0) * 1 + (X > 1),
        }[kind]
        cut = rows * 2 // 3
        self.one_row = name == ONE_ROW
        self.arrays = X[:cut], y[:cut], X[cut:][: 1 if self.one_row else None]
        frame = pd.DataFrame(X).astype("category")[: len(X)] if kind == "nominal" else None
        self.ours = self.arrays if frame is None else (frame[:cut], y[:cut], frame[cut:])
        labels = np.unique(y[:cut]).tolist()
        self.costs = pyinb.Costs(
            {a: {d: 1 + 4 * a / labels[-1] for d in labels if d != a} for a in labels}
        )
        data = Dataset.for_training(pd.DataFrame(self.ours[0]), pd.Series(y[:cut]), self.costs)
        self.instances = (
            instances(data),
            instances(Dataset.unlabelled(data.schema, pd.DataFrame(self.ours[2]))),
        )
        self.prices = data.prices(self.costs)[:, :, 0].tolist()
        self.matrix = f'"{data.schema.matrix(self.costs).toMatlab()}"'

    def time(self, fit: Callable[[], Any], predict: Callable[[Any], Any], deadline: float) -> float:
        if not self.one_row:
            return timed(lambda: predict(fit()), deadline)
        fitted = fit()
        return timed(lambda: predict(fitted), deadline)

    def estimator(self, model: Any, data: tuple[Any, Any, Any]) -> float:
        return self.time(
            lambda: model.fit(*data[:2]), lambda fitted: fitted.predict(data[2]), OUR_DEADLINE
        )

    def weka(self, command: str, deadline: float) -> float:
        training, test = self.instances
        model = java("pyinb.adapter.Parts").create(
            java("weka.classifiers.Classifier"), command.format(self.matrix)
        )
        return self.time(
            lambda: model.buildClassifier(training),
            lambda _: model.distributionsForInstances(test),
            deadline,
        )

    def cell(self, method: str) -> str:
        ours = self.estimator(pyinb.method(method, self.costs), self.ours)
        if np.isinf(ours):
            return f"> {OUR_DEADLINE}"
        deadline, binary, peers = max(1, PEER_PATIENCE * ours), len(self.prices) == 2, []
        # scikit-learn tunes a threshold only for two classes, and for scores that vary.
        if method in SCIKIT and (method != "tuned" or (binary and self.arrays[0].shape[1] < 5000)):
            peers.append(self.estimator(SCIKIT[method], self.arrays))
        if method in WEKA and min(peers, default=np.inf) > ours:
            peers.append(self.weka(WEKA[method], deadline))
        if method == "inb" and binary:
            (training, test), stock = self.instances, stock_inb()
            peers.append(
                self.time(
                    lambda: stock(training, self.prices),
                    lambda inb: inb.decideWithLinearSearch(test, 5),
                    deadline,
                )
            )
        if not peers:
            return f"{ours:.2g}"
        if np.isinf(min(peers)):
            return f"{ours:.2g} (> {deadline / ours:.2g})"
        return f"{ours:.2g} ({min(peers) / ours:.2g})"


@cache
def stock_inb() -> Any:
    return reference("StockInb")


def timed(work: Callable[[], object], deadline: float) -> float:
    """The best of as many runs as start within half a second, or infinity past the deadline."""
    times: list[float] = []
    threads = []

    def repeat() -> None:
        threads.append(java("java.lang.Thread").currentThread())
        try:
            while sum(times) < 0.5:
                start = time.perf_counter()
                work()
                times.append(time.perf_counter() - start)
        except (CancelledError, jpype.JException, pyinb.InputError):
            if time.perf_counter() - began < deadline:
                raise

    began, worker = time.perf_counter(), threading.Thread(target=repeat)
    worker.start()
    worker.join(deadline)
    while worker.is_alive():
        threads[0].interrupt()
        worker.join(0.05)
    return min(times, default=np.inf)


if __name__ == "__main__":
    methods = sys.argv[1:] or list(pyinb.METHODS)
    columns = {}
    for name in SHAPES:
        shape = Shape(name)
        columns[name] = [shape.cell(method) for method in methods]
        print(name, dict(zip(methods, columns[name], strict=True)), file=sys.stderr, flush=True)
    print(f"| method | {' | '.join(SHAPES)} |\n|---{'|--:' * len(SHAPES)}|")
    for method, cells in zip(methods, zip(*columns.values(), strict=True), strict=True):
        print(f"| `{method}` | {' | '.join(cells)} |")
