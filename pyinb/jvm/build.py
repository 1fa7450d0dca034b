"""Builds the Weka packages that pyinb runs. It needs only the standard library and javac."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import tempfile
import urllib.request
import zipfile
from pathlib import Path

PLUGIN = "pyinb"
BASELINES = "pyinb-baselines"

_WEKA_ARTIFACTS = "https://repo.maven.apache.org/maven2/nz/ac/waikato/cms/weka"
_BASELINE_JARS = {
    (
        "hiddenNaiveBayes",
        "1.0.2",
    ): "57e8e47c6519c8e8be9a33a89976802b367ea7a0aa207269f02318a51b171922",
    ("metaCost", "1.0.3"): "d2b1916642aa7369a03d446a90edc736169c4c8f45a02948b14ec8ef3f82e514",
}


def weka_jars() -> list[Path]:
    """The jars that python-weka-wrapper3 brings, found without importing it."""
    spec = importlib.util.find_spec("weka")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("python-weka-wrapper3 is not installed")
    jars = Path(spec.origin).with_name("lib").glob("*.jar")
    return sorted(jar for jar in jars if not jar.stem.endswith("-src"))


def built_packages(checkout: Path) -> Path:
    """The folder of packages for today's sources. It is named by their hash, so is never stale."""
    description = checkout / "java" / "Description.props"
    sources = sorted((checkout / "java" / "main").rglob("*.java"))
    digest = hashlib.sha256()
    for path in (Path(__file__), description, *sources):
        digest.update(path.read_bytes())
    builds = checkout / "build" / "packages"
    target = builds / digest.hexdigest()[:16]
    if not target.exists():
        builds.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=builds) as scratch:
            fresh = Path(scratch, "packages")
            _compile(sources, Path(scratch, "classes"), fresh / PLUGIN / "pyinb.jar")
            shutil.copy(description, fresh / PLUGIN)
            shutil.copy(checkout / "LICENSE", fresh / PLUGIN)
            _gather_baselines(checkout / "build" / "downloads", fresh / BASELINES)
            if not target.exists():  # another process may have finished first
                fresh.rename(target)
    return target


def _compile(sources: list[Path], classes: Path, jar: Path) -> None:
    homes = [str(Path(home, "bin")) for home in [os.environ.get("JAVA_HOME")] if home]
    javac = shutil.which("javac", path=os.pathsep.join([*homes, *os.get_exec_path()]))
    if javac is None:
        raise RuntimeError("building pyinb needs a JDK, version 11 or newer: javac was not found")
    class_path = os.pathsep.join(map(str, weka_jars()))
    # Inline concatenation spares the JVM some 50 ms of bootstrapping at start.
    options = ["--release", "11", "-encoding", "UTF-8", "-XDstringConcat=inline", "-proc:none"]
    listing = classes.with_name("sources.txt")  # Windows limits the length of a command
    listing.write_text("\n".join(f'"{source.as_posix()}"' for source in sources), "utf-8")
    subprocess.run([javac, *options, "-cp", class_path, "-d", classes, f"@{listing}"], check=True)
    jar.parent.mkdir(parents=True)
    with zipfile.ZipFile(jar, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n")
        for path in sorted(classes.rglob("*")):
            archive.write(path, path.relative_to(classes))


def _gather_baselines(downloads: Path, package: Path) -> None:
    downloads.mkdir(exist_ok=True)
    package.mkdir()
    (package / "Description.props").write_text(f"PackageName={BASELINES}\nVersion=1.0.0\n")
    for (name, version), checksum in _BASELINE_JARS.items():
        jar = downloads / f"{name}-{version}.jar"
        if not jar.exists() or _sha256(jar) != checksum:
            urllib.request.urlretrieve(f"{_WEKA_ARTIFACTS}/{name}/{version}/{jar.name}", jar)
        if _sha256(jar) != checksum:
            raise RuntimeError(f"the download of {jar.name} has the wrong checksum")
        shutil.copy(jar, package)


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
