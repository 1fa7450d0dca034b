"""Runs the tests, the linters or the formatters, after fetching whatever they need.

Usage: python3 tools/dev.py test | lint | format | gradle TASK...

It needs Python and a JDK. Python's tools go to .venv, and Gradle, from conda-forge, to build/.
"""

import asyncio
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
GRADLE = ROOT / "build" / "gradle-home"

TASKS = {
    "test": [["gradle", "test", "testStable"], ["pytest"]],
    "lint": [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["gradle", "checkFormat", "checkstyleMain", "checkstyleTest"],
    ],
    "format": [["ruff", "check", "--fix-only"], ["ruff", "format"], ["gradle", "formatJava"]],
}


def main(arguments: list[str]) -> None:
    if arguments[:1] != ["gradle"] and " ".join(arguments) not in TASKS:
        sys.exit(__doc__)
    if Path(sys.prefix).resolve() != ENVIRONMENT.resolve():
        install()
        run(TOOLS / "python", __file__, *arguments)
        return
    for tool, *options in TASKS.get(arguments[0], [arguments]):
        if tool == "gradle":
            run(gradle(), "--no-daemon", "--console=plain", "--quiet", *options)
        else:
            run(TOOLS / tool, *options)


def install() -> None:
    if not any(TOOLS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    run(TOOLS / "python", "-m", "pip", "install", "--quiet", "uv")
    wanted = ["--editable", ".[dask]", "--group", "dev"]
    run(
        TOOLS / "uv",
        "pip",
        "install",
        "--quiet",
        "--compile-bytecode",
        "--python",
        ENVIRONMENT,
        *wanted,
    )


def gradle() -> Path:
    pattern = "**/gradle-*/bin/gradle" + (".bat" if os.name == "nt" else "")
    if not any(GRADLE.glob(pattern)):
        asyncio.run(fetch_gradle())
    return next(GRADLE.glob(pattern))


async def fetch_gradle() -> None:
    import rattler

    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], ["gradle 9.*"], virtual_packages=machine)
    without_its_jdk = [record for record in records if record.name.normalized == "gradle"]
    await rattler.install(without_its_jdk, GRADLE, show_progress=False)


def run(*command: str | Path) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
