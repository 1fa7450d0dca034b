"""Time and peak memory of fit and predict at 100k and 1M rows, each run in a fresh process.

The rows are drawn from bank, with noise on their numbers.
"""

import subprocess
import sys
import time

import numpy as np
from harness import labelled, peak_megabytes

import pyinb

COSTS = pyinb.Costs.binary("yes", fp=0.78, fn=12.07)


def measure(method: str, rows: int) -> None:
    X, y = labelled("marketing/bank.arff")
    pyinb.method(method, COSTS).fit(X, y).predict(X)
    random = np.random.default_rng(0)
    picked = random.integers(len(X), size=rows)
    X, y = X.iloc[picked], y.iloc[picked]
    numbers = X.select_dtypes("number")
    X = X.assign(
        **(numbers + (numbers.std().to_numpy() * random.normal(0, 0.3, numbers.shape)).round())
    )
    start = time.perf_counter()
    pyinb.method(method, COSTS).fit(X, y).predict(X)
    print(time.perf_counter() - start, peak_megabytes())


def median_of_three(method: str, rows: int) -> np.ndarray:
    command = [sys.executable, __file__, method, str(rows)]
    runs = [subprocess.check_output(command).split() for _ in range(3)]
    return np.median(np.array(runs, float), axis=0)


if __name__ == "__main__" and sys.argv[1:]:
    measure(sys.argv[1], int(sys.argv[2]))
elif __name__ == "__main__":
    print("| method | 100k rows | 1M rows | growth of time | of memory |\n|---|--:|--:|--:|--:|")
    for method in ("stack", "inb", "thr", "smote", "cs-hnb"):
        small, large = (median_of_three(method, rows) for rows in (100_000, 1_000_000))
        sizes = " | ".join(f"{seconds:.2f} s, {peak:,.0f} MB" for seconds, peak in (small, large))
        print(
            f"| `{method}` | {sizes} | {large[0] / small[0]:.1f} | {large[1] / small[1]:.1f} |",
            flush=True,
        )
