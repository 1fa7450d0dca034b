"""What the benchmarks share: the data, a warm JVM with the stock-parts code, and fair timing."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jpype
import numpy as np
import pandas as pd

import pyinb
from pyinb.bridge import Dataset
from pyinb.jvm import build, java

warnings.simplefilter("ignore")


def data_file(name: str) -> Path:
    if "PYINB_DATA" not in os.environ:
        sys.exit("Set PYINB_DATA to the folder of benchmark data; see docs/experiments.md.")
    return Path(os.environ["PYINB_DATA"], name)


def labelled(name: str) -> tuple[pd.DataFrame, pd.Series]:
    data = pyinb.read(data_file(name))
    return data.iloc[:, :-1], data.iloc[:, -1]


def split(X: pd.DataFrame, y: pd.Series, seed: int = 0) -> tuple[Any, Any, Any, Any]:
    """Training rows and labels, then test rows and labels: two thirds and one third."""
    order = np.random.default_rng(seed).permutation(len(X))
    training, test = np.split(order, [len(X) * 2 // 3])
    return X.iloc[training], y.iloc[training], X.iloc[test], y.iloc[test]


def instances(data: Dataset) -> Any:
    tables = java("pyinb.adapter.Tables")
    return tables.instances(data.java, tables.header(data.schema.java))


def reference(name: str) -> Any:
    """One of the classes in java/reference, compiled now."""
    pyinb.start()
    classes = tempfile.mkdtemp()
    sources = (Path(__file__).parents[1] / "java" / "reference").rglob("*.java")
    jars = os.pathsep.join(map(str, build.weka_jars()))
    subprocess.run(["javac", "-cp", jars, "-d", classes, *sources], check=True)
    loader = java("java.net.URLClassLoader")([java("java.io.File")(classes).toURI().toURL()])
    return jpype.JClass(f"pyinb.reference.{name}", loader=loader)


def seconds(work: Callable[[], object], runs: int = 5, warm_up: float = 2) -> float:
    """The median time, after running for `warm_up` seconds, so that Java's compiler has settled."""
    end = time.perf_counter() + warm_up
    while time.perf_counter() < end:
        work()
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_megabytes() -> float:
    """This process's own peak, on Linux. getrusage would start from its parent's."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def header() -> None:
    print("| work | pyinb (s) | peer | peer (s) | times faster |\n|---|--:|---|--:|--:|")


def compare(work: str, ours: float, peers: dict[str, float]) -> None:
    """Prints a table row against the fastest peer."""
    peer, theirs = min(peers.items(), key=lambda item: item[1])
    print(f"| {work} | {ours:.3g} | {peer} | {theirs:.3g} | {theirs / ours:.1f} |", flush=True)
