"""Jiang's four networks beside Weka's classes of the same names, on the same bins.

Weka gets ready Instances. Ours get ready columns, as from Python, and then Instances too. AODE is
Weka 3.6's, whose jar `python3 tools/dev.py test` leaves in Gradle's cache.
"""

from pathlib import Path
from typing import Any

from harness import compare, header, instances, labelled, reference, seconds, split

from pyinb.bridge import Dataset
from pyinb.jvm import java

WEKA = {
    "NB": "weka.classifiers.bayes.NaiveBayes",
    "TAN": "weka.classifiers.bayes.BayesNet -D "
    "-Q weka.classifiers.bayes.net.search.local.TAN -- -S ENTROPY",
    "HNB": "weka.classifiers.bayes.HNB",
}


def binned(name: str) -> tuple[Any, Any]:
    X, y = labelled(name)
    X, y, test, test_labels = split(X.drop(columns="Instance_name", errors="ignore"), y)
    data = Dataset.for_training(X, y, None)
    both = instances(data), instances(Dataset.labelled(data.schema, test, test_labels))
    bins = java("weka.filters.supervised.attribute.Discretize")()
    bins.setInputFormat(both[0])
    return tuple(java("weka.filters.Filter").useFilter(rows, bins) for rows in both)


def time_of(command: str, training: Any, test: Any) -> float:
    classifier = java("pyinb.adapter.Parts").create(java("weka.classifiers.Classifier"), command)
    return seconds(
        lambda: (classifier.buildClassifier(training), classifier.distributionsForInstances(test)),
        9,
    )


def time_from_columns(command: str, training: Any, test: Any) -> float:
    classifier = java("pyinb.adapter.Parts").create(java("weka.classifiers.Classifier"), command)
    tables = java("pyinb.adapter.Tables")
    both = [tables.labelled(rows, tables.schema(rows)) for rows in (training, test)]

    def work() -> None:
        fresh, fresh_test = (table.withWeights(table.weights()) for table in both)  # nothing cached
        classifier.fit(fresh)
        classifier.decide(fresh_test)

    return seconds(work, 9)


if __name__ == "__main__":
    old_weka = next(Path.home().glob(".gradle/**/weka-stable-3.6.14.jar"))
    header()
    for name in ("jiang36/letter", "jiang36/splice", "fang23/adult"):
        rows = binned(f"{name}.arff")
        stock = {network: time_of(command, *rows) for network, command in WEKA.items()}
        stock["AODE"] = seconds(reference("OldWekaAode")(str(old_weka), *rows).run)
        for network, theirs in stock.items():
            for source, timed in (("columns", time_from_columns), ("Instances", time_of)):
                ours = timed(f"weka.classifiers.bayes.CostSensitive{network}", *rows)
                compare(f"{network}, {name.split('/')[1]}, from {source}", ours, {"Weka": theirs})
