"""The stack's time beside scikit-learn's tree ensembles, and how it grows with the rows."""

import subprocess
import sys
import time

import numpy as np
from harness import compare, header, labelled, peak_megabytes, seconds, split
from peers import as_numbers
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.pipeline import make_pipeline

import pyinb


def beside_trees(name: str) -> None:
    X, y, test, _ = split(*labelled(f"{name}.arff"))
    row = test[:1]
    stack = pyinb.StackedBayes()
    trees = {
        "RandomForest": make_pipeline(as_numbers(), RandomForestClassifier(n_jobs=-1)),
        "HistGradientBoosting": HistGradientBoostingClassifier(),
    }
    for work, run, runs in (
        ("fit and predict", lambda model: model.fit(X, y).predict(test), 7),
        ("one row", lambda model: model.predict(row), 201),
    ):
        compare(
            f"`stack`, {work}, {name.split('/')[1]}",
            seconds(lambda run=run: run(stack), runs, 4),
            {
                peer: seconds(lambda m=model, run=run: run(m), runs, 1)
                for peer, model in trees.items()
            },
        )


def at_size(rows: int) -> None:
    """Prints the seconds and the peak megabytes of a fresh process, on jittered copies of bank."""
    X, y = labelled("marketing/bank.arff")
    pyinb.StackedBayes().fit(X, y).predict(X)
    random = np.random.default_rng(0)
    picked = random.integers(len(X), size=rows)
    X, y = X.iloc[picked], y.iloc[picked]
    numbers = X.select_dtypes("number")
    X = X.assign(
        **(numbers + (numbers.std().to_numpy() * random.normal(0, 0.3, numbers.shape)).round())
    )
    start = time.perf_counter()
    pyinb.StackedBayes().fit(X, y).predict(X)
    print(time.perf_counter() - start, peak_megabytes())


if __name__ == "__main__" and sys.argv[1:]:
    at_size(int(sys.argv[1]))
elif __name__ == "__main__":
    header()
    beside_trees("fang23/adult")
    beside_trees("marketing/bank")
    for rows in (100_000, 1_000_000):
        elapsed, peak = map(
            float, subprocess.check_output([sys.executable, __file__, str(rows)]).split()
        )
        print(f"{rows:,} rows: {elapsed:.2f} s, {peak:,.0f} MB")
