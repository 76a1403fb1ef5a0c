"""Files, folders and globs to a list of reports."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from fnsum.errors import FnsumError


def find_reports(inputs: Iterable[str], skip: Path | None = None) -> list[Path]:
    """Each file once, in the order given. Folders are searched to any depth.

    Hidden files are passed over, and so is the `skip` folder where it lies inside an input, so
    that a second run does not summarise the first one's summaries. A file that is named but
    missing stays in the list, to get its record.
    """
    skipped = skip.resolve() if skip else None
    found: dict[str, Path] = {}
    for name in inputs:
        if re.match(r"[a-z][a-z\d]+:/", name):
            raise FnsumError(f"{name} is a URL. Give a local or mounted path, such as /Volumes/….")
        is_pattern = not os.path.exists(name) and any(mark in name for mark in "*?[")
        matches = sorted(glob.glob(name, recursive=True)) if is_pattern else [name]
        files = [
            file
            for match in map(Path, matches)
            if not (is_pattern and skipped and skipped in match.resolve().parents)
            for file in (files_under(match, skipped) if match.is_dir() else [match])
        ]
        if not files:
            raise FnsumError(f"No files found in {name}.")
        for file in files:
            found.setdefault(os.path.abspath(file), file)
    return list(found.values())


def files_under(folder: Path, skipped: Path | None) -> list[Path]:
    files = []
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = [f for f in folders if f[0] != "." and Path(parent, f).resolve() != skipped]
        files += [Path(parent, name) for name in names if name[0] != "."]
    return sorted(files)


def _refuse(error: OSError) -> None:
    """os.walk would pass over a folder that it cannot list, and its reports with it."""
    raise error


def size_of(path: os.PathLike[str]) -> int:
    """A filing on an object store knows its own size."""
    try:
        return getattr(path, "size", 0) or os.stat(path).st_size
    except OSError:
        return 0
