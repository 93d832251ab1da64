"""The files in a folder or a zip file, within limits. Nothing is unpacked to disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from betahat import limits
from betahat.errors import BetahatError, LimitError

UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError)


def files_in(source: Path) -> Iterator[tuple[str, bytes | None]]:
    """Each file's path and content; no content if it is unreadable, too large, or points outside."""
    if source.is_dir():
        for path in sorted(
            path for path in source.rglob("*") if path.is_file() or path.is_symlink()
        ):
            name = path.relative_to(source).as_posix()
            try:
                if (
                    zipfile.is_zipfile(path)
                    and path.suffix.lower() == ".zip"
                    and not path.is_symlink()
                ):
                    yield from _in_archive(path, f"{name}/", limits.ARCHIVE_BYTES)
                else:
                    refused = path.is_symlink() or path.stat().st_size > limits.SUBMISSION_BYTES
                    yield name, None if refused else path.read_bytes()
            except UNREADABLE:
                yield name, None
    elif not source.exists():
        raise BetahatError("file_missing", file=str(source))
    else:
        try:
            yield from _in_archive(source, "", limits.ARCHIVE_BYTES)
        except zipfile.BadZipFile:
            raise BetahatError("not_submissions", file=source.name) from None


def _in_archive(file: Any, prefix: str, most: int) -> Iterator[tuple[str, bytes | None]]:
    with zipfile.ZipFile(file) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        if (
            len(entries) > limits.ARCHIVE_ENTRIES
            or sum(entry.file_size for entry in entries) > most
        ):
            raise LimitError(
                "archive_too_large", size=most // 10**6, entries=limits.ARCHIVE_ENTRIES
            )
        for entry in entries:
            name = entry.filename.replace("\\", "/")
            outside = re.search(r"^/|^\w:|(^|/)\.\.(/|$)", name)
            try:
                content = (
                    None
                    if outside or entry.file_size > limits.SUBMISSION_BYTES
                    else archive.read(entry)
                )
                if (
                    content and name.lower().endswith(".zip") and most == limits.ARCHIVE_BYTES
                ):  # a student's own zip
                    yield from list(
                        _in_archive(
                            io.BytesIO(content), f"{prefix}{name}/", limits.SUBMISSION_BYTES
                        )
                    )
                    continue
            except UNREADABLE:
                content = None
            yield prefix + name, content
