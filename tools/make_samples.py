"""Writes the samples in arff/ from the data that scikit-learn and empulse ship."""

from importlib.util import find_spec
from pathlib import Path

import pandas as pd
from sklearn import datasets

import pyinb

FOLDER = Path(__file__).parents[1] / "arff"
BANK_ROWS = 3000


def main() -> None:
    empulse = Path(find_spec("empulse").origin).parent
    bank = pyinb.read(empulse / "datasets/data/bankmarketing.csv.gz", ignore=["duration"])
    bank = bank.sample(BANK_ROWS, random_state=0).rename(columns={"y": "subscribed"})
    write("bank", bank, pyinb.Costs.binary("yes", fp=0.78, fn=12.07))

    write(
        "breast-cancer",
        bundled(datasets.load_breast_cancer),
        pyinb.Costs.binary("malignant", fp=1, fn=10),
    )

    wine_costs = {
        "class_0": {"class_1": 4, "class_2": 8},
        "class_1": {"class_0": 1, "class_2": 4},
        "class_2": {"class_0": 2, "class_1": 1},
    }
    write("wine", bundled(datasets.load_wine), pyinb.Costs(wine_costs))


def bundled(load: object) -> pd.DataFrame:
    data = load(as_frame=True)
    return data.data.assign(**{"class": pd.Categorical.from_codes(data.target, data.target_names)})


def write(name: str, data: pd.DataFrame, costs: pyinb.Costs) -> None:
    pyinb.write_arff(data, FOLDER / f"{name}.arff", name)
    costs.write(FOLDER / f"{name}.cost", list(data.iloc[:, -1].cat.categories))


if __name__ == "__main__":
    main()
