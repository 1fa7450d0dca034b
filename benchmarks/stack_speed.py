"""The stack's time beside scikit-learn's tree ensembles."""

from harness import compare, header, labelled, seconds, split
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


if __name__ == "__main__":
    header()
    beside_trees("fang23/adult")
    beside_trees("marketing/bank")
