"""Opens files for reading, and replaces them whole or not at all."""

import gzip
import io
import os
import secrets
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from pyinb.errors import InputError

# One single-byte encoding only: a few accents cannot tell Western text from Cyrillic.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp932", "gb18030"]
_BLOCK = 1 << 16


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """Opens a file, gzipped or not. Whatever stops it being read becomes an InputError."""
    try:
        file = gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    try:
        with file:
            yield cast(BinaryIO, file)
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(f"it is damaged or cut short: {error}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"it is not {error.encoding} text throughout; save it as UTF-8") from None


def encoding_of(path: Path) -> str:
    """Asks chardet about the first block that is not plain ASCII, as no other can tell."""
    import chardet

    with open_bytes(path) as file:
        blocks = iter(lambda: file.read(_BLOCK) + file.readline(_BLOCK), b"")
        telling = next((block for block in blocks if not block.isascii() or 0 in block), b"")
    encoding = chardet.detect(telling, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    if encoding["encoding"] is None:
        raise InputError("it is not a text file")
    return encoding["encoding"]


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    with open_bytes(path) as file:
        yield io.TextIOWrapper(file, encoding or encoding_of(path))


def require_writable(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuses, before any long work, an output that cannot be written or would destroy an input."""
    if output.is_dir():
        raise InputError(f"{output}: it is a folder; name a file")
    if not output.resolve().parent.is_dir():
        raise InputError(f"{output}: there is no folder {output.parent}")
    if output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output}: it is also an input, which would be lost; name another file")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Writes beside `path`, then renames. Until the block ends well, an old file stays whole."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be renamed over
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
        try:
            with draft.open("xb") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(target, draft)
                if path.suffix.lower() == ".gz":
                    with gzip.GzipFile(path.stem, "wb", 6, file) as packed:
                        yield cast(BinaryIO, packed)
                else:
                    yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None
