"""Adds the missing saved models to a folder of tests/stored. It never rewrites one.

Usage: python tools/store_models.py tests/stored/format-1
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

import pyinb

ROWS_CHECKED = 12
COSTS = pyinb.Costs.binary("yes", fp=1, fn=5)


def generated(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    a, b = random.normal(size=(2, rows)).round(2)
    kind = random.integers(3, size=rows)
    bought = a * b + kind + a + random.normal(size=rows) > 1.5
    table = pd.DataFrame({"a": a, "b": b, "kind": pd.Categorical.from_codes(kind, list("xyz"))})
    table = table.assign(
        day=pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(9, size=rows), "D")
    )
    return table.mask(random.random(table.shape) < 0.05).assign(
        bought=pd.Categorical.from_codes(bought * 1, ["no", "yes"])
    )


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "rows.arff").exists():
        pyinb.write_arff(generated(60), folder / "rows.arff")
    rows = pyinb.read(folder / "rows.arff")
    models = {name: (pyinb.method(name, costs=COSTS), rows) for name in pyinb.METHODS}
    models["stack-five-members"] = pyinb.StackedBayes(COSTS), generated(70)
    models["inb-row-costs"] = (
        pyinb.INB(pyinb.Costs.binary("yes", fp=(1, 2), fn="b")),
        rows.assign(b=rows.b.abs().fillna(1)),
    )
    for name, (model, training) in models.items():
        path, record = folder / f"{name}.model.gz", folder / "decisions.csv"
        if not path.exists():
            model.fit(training.drop(columns="bought"), training.bought).save(path)
            checked = rows[
                : ROWS_CHECKED if name != "inb-row-costs" else int(rows.b.isna().argmax())
            ]
            decided = model.decide(checked)[["decision", "p_yes"]].assign(model=path.name)
            decided.to_csv(record, mode="a", header=not record.exists(), index=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
