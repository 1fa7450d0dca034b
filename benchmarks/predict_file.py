"""pyinb predict on a large CSV file beside Weka's command line, and its memory on a larger."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import compare, data_file, header

from pyinb.jvm import launch

MONEY = ["--positive", "yes", "--fp", "0.78", "--fn", "12.07"]
REPORT_PEAK = (
    "import atexit, sys; from pyinb.cli import main; "
    "atexit.register(lambda: print(open('/proc/self/status')"
    ".read().partition('VmHWM:')[2].split()[0])); main()"
)


def timed(command: list[object], output: Path) -> float:
    start = time.perf_counter()
    with output.open("w") as file:
        subprocess.run(list(map(str, command)), stdout=file, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def repeated(path: Path, rows: int) -> Path:
    """The bank file with commas, which Weka needs, and as many rows as asked."""
    head, *lines = (
        data_file("marketing/bank-full.csv").read_text().replace(";", ",").splitlines(True)
    )
    with path.open("w") as file:
        file.write(head)
        for start in range(0, rows, len(lines)):
            file.writelines(lines[: rows - start])
    return path


def weka_seconds(folder: Path, training: Path, test: Path) -> tuple[float, float]:
    """Weka converts the file, as its -T stops at the first category after row 100, then predicts.

    Like pyinb, it prints every row with its attributes and probabilities.
    """
    model, log = folder / "weka.model", folder / "log"
    for csv in (training, test):
        converter = launch.java_command("weka.core.converters.CSVLoader", str(csv), "-B", "50000")
        converting = timed(converter, csv.with_suffix(".arff"))
    bayes = launch.java_command("weka.classifiers.bayes.NaiveBayes")
    timed([*bayes, "-t", training.with_suffix(".arff"), "-no-cv", "-d", model], log)
    printing = "weka.classifiers.evaluation.output.prediction.CSV -p first-last -distribution"
    predicting = timed(
        [*bayes, "-l", model, "-T", test.with_suffix(".arff"), "-classifications", printing], log
    )
    assert log.read_text().count("\n") > 1_000_000
    return converting, predicting


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        training, million, ten_million = (
            repeated(folder / f"{n}.csv", n) for n in (45_211, 10**6, 10**7)
        )
        converting, predicting = weka_seconds(folder, training, million)
        print(f"Weka takes {converting:.1f} s to convert and {predicting:.1f} s to predict.")
        peers = {"Weka's command line": converting + predicting}
        pyinb, model, peak = (
            [sys.executable, "-c", REPORT_PEAK],
            folder / "a.model",
            folder / "peak",
        )
        header()
        for method in ("thr", "stack", "cs-nb"):
            timed([*pyinb, "fit", training, *MONEY, "--method", method, "-o", model], peak)
            ours = min(
                timed([*pyinb, "predict", model, million, "-o", folder / "out.csv"], peak)
                for _ in range(2)
            )
            compare(f"`pyinb predict`, `{method}`, 1M rows of CSV", ours, peers)
        print(f"peak memory at 1M rows: {int(peak.read_text()) / 1024:.0f} MB")
        timed([*pyinb, "predict", model, ten_million, "-o", folder / "out.csv"], peak)
        print(f"peak memory at 10M rows: {int(peak.read_text()) / 1024:.0f} MB")
