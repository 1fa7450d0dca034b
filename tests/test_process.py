"""How pyinb behaves towards the process that it runs in."""

import signal
import subprocess
import sys
import zipfile

import pytest
from conftest import SAMPLES, python

from pyinb.jvm import build, launch

USE_INB = """
from weka.classifiers import Classifier
from weka.core.converters import load_any_file
data = load_any_file(sys.argv[1], class_index="last")
inb = Classifier("weka.classifiers.bayes.INB", options=["-K", "3", "-cost-matrix", "[0 1; 9 0]"])
inb.build_classifier(data)
print(Classifier.make_copy(inb))
import pyinb
print(pyinb.evaluate(data, methods=["inb"], folds=2).method[0])
"""


@pytest.mark.parametrize(
    "start",
    [
        "jvm.start(class_path=pyinb.class_path())",
        "jvm.start(); pyinb.start()",
        "pyinb.start(); jvm.start()",
    ],
)
def test_a_plain_wrapper_script_can_use_inb(start):
    done = python(
        f"import sys, pyinb, weka.core.jvm as jvm; {start}{USE_INB}", SAMPLES / "bank.arff"
    )
    assert "deciding no when it is yes costs 9" in done.stdout
    assert done.stdout.endswith("inb\n")


def test_java_starts_silently_and_leaves_logging_alone():
    script = """
import logging, sys, pyinb
assert not {"jpype", "pandas", "sklearn"} & set(sys.modules)
pyinb.INB().fit([[1], [2]], ["a", "b"]).to_weka()
assert not logging.root.handlers
"""
    done = python(script)
    assert done.stdout == done.stderr == ""


def test_help_needs_neither_java_nor_scikit_learn():
    script = """
import atexit, sys
atexit.register(lambda: print({"jpype", "pandas", "sklearn"} & set(sys.modules)))
from pyinb.cli import main
main()
"""
    done = python(script, "--help")
    assert "evaluate" in done.stdout
    assert done.stdout.endswith("set()\n")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_java_in_the_middle_of_its_work():
    script = """
import signal, numpy as np, pyinb

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
X = np.random.default_rng(0).normal(size=(300_000, 30))
costs = pyinb.Costs.binary(0, fp=1, fn=1e6)
model = pyinb.INB(costs, k=200, mode="online").fit(X, np.arange(len(X)) % 2)
try:
    print("deciding", flush=True)
    model.predict(X - 0.1)
    model.predict(X + 0.1)
except KeyboardInterrupt:
    print("stopped", len(model.predict(X[:2])))
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout.readline() == "deciding\n"
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        process.send_signal(signal.SIGINT)
        try:
            assert process.communicate(timeout=20)[0] == "stopped 2\n"
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_without_a_handler_ends_the_process_as_it_would_without_java(name, tmp_path):
    script = f"""
import signal, threading, time, pyinb

signal.signal(signal.{name}, signal.SIG_DFL)
starter = threading.Thread(target=pyinb.start)
starter.start()
starter.join()
signal.raise_signal(signal.{name})
time.sleep(20)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (-signal.Signals[name], b"", b"")
    assert not list(tmp_path.iterdir())


def test_the_zip_installs_in_a_clean_weka(command, tmp_path, monkeypatch):
    command("weka-package", "-o", tmp_path / "pyinb.zip")
    assert zipfile.ZipFile(tmp_path / "pyinb.zip").namelist() == [
        "Description.props",
        "LICENSE",
        "pyinb.jar",
    ]
    monkeypatch.setenv("WEKA_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(launch, "full_class_path", lambda: list(map(str, build.weka_jars())))

    def weka(*arguments):
        return subprocess.run(
            launch.java_command(*map(str, arguments)), capture_output=True, text=True
        ).stdout

    weka("weka.core.WekaPackageManager", "-offline", "-install-package", tmp_path / "pyinb.zip")
    output = weka(
        "weka.Run", ".INB", "-C", SAMPLES / "bank.cost", "-t", SAMPLES / "bank.arff", "-x", 2
    )
    assert "deciding no when it is yes costs 12.07" in output
    assert "Stratified cross-validation" in output
