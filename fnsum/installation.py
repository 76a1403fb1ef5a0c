"""What is installed: the release, its code's hash, its libraries and the files that come with it.

importlib.metadata is imported where it is used, since it would slow every start.
"""

import hashlib
import os
import re
import shlex
import sys
from functools import cache
from glob import glob
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parent
# These only call the core or show its records.
_AROUND_THE_CORE = {
    *("cli", "comparison", "evaluation", "jobs", "nightly", "spark", "store", "training", "view")
}
# Those whose releases can change what text comes out of a file.
_READING_LIBRARIES = ("chardet", "lxml", "pypdfium2")
ENGLISH_DATA = "eng.traineddata"
OWN_LANGUAGE_DATA = Path(sys.prefix, "share/tessdata")  # where conda puts it too
_SYSTEM_LANGUAGE_DATA = (
    "/usr/share/tesseract-ocr/*/tessdata",
    "/usr/share/tesseract/tessdata",
    "/usr/share/tessdata",
    "/usr/local/share/tessdata",
    "/opt/homebrew/share/tessdata",
)


def version() -> str:
    from importlib import metadata

    return metadata.version("fnsum")


@cache
def core_hash() -> str:
    """Changes with any code or shipped model that can change a record, with no one's help."""
    digest = hashlib.sha256()
    files = [*_PACKAGE.rglob("*.py"), *_PACKAGE.glob("weights/*/model.json")]
    for name in sorted(path.relative_to(_PACKAGE) for path in files):
        if name.parts[0] not in _AROUND_THE_CORE:
            digest.update(f"{name.as_posix()}\0{(_PACKAGE / name).read_text('utf-8')}\0".encode())
    return digest.hexdigest()


@cache
def library_versions() -> list[str]:
    from importlib import metadata

    return [metadata.version(name) for name in _READING_LIBRARIES]


def requirements_of(extra: str) -> list[str]:
    """Named one by one, so that the advice holds wherever fnsum itself was installed from."""
    from importlib import metadata

    marked = (line.partition(";") for line in metadata.requires("fnsum") or ())
    return [name.strip() for name, _, marker in marked if re.search(f"['\"]{extra}['\"]", marker)]


def advice_on_extra(module: str, extra: str) -> str:
    return (
        f"{module} is not installed. It comes with fnsum's '{extra}' extra. To add that, "
        f"run: pip install {shlex.join(requirements_of(extra))}"
    )


def language_data() -> Path | None:
    """The folder that holds Tesseract's model of English."""
    system = (folder for where in _SYSTEM_LANGUAGE_DATA for folder in sorted(glob(where))[::-1])
    folders = filter(None, (os.environ.get("TESSDATA_PREFIX"), str(OWN_LANGUAGE_DATA), *system))
    return next((Path(f) for f in folders if os.path.isfile(Path(f, ENGLISH_DATA))), None)


def ocr_remedy() -> str | None:
    """What to install for OCR to work, or None if it is all there."""
    remedies = []
    if not language_data():
        remedies.append(
            "Tesseract's English data is missing: install the system's package (tesseract-ocr-eng "
            "with apt, tesseract with brew or conda), or set TESSDATA_PREFIX to a folder that "
            f"holds {ENGLISH_DATA}."
        )
    if not find_spec("tesserocr"):
        remedies.append(advice_on_extra("tesserocr", "ocr"))
    return " ".join(remedies) or None


def ocr_version() -> str | None:
    """Names the Tesseract and the data that OCR would use here."""
    from importlib import metadata

    if ocr_remedy() or not (folder := language_data()):
        return None
    data = hashlib.sha256((folder / ENGLISH_DATA).read_bytes()).hexdigest()
    return f"{metadata.version('tesserocr')}-{data[:8]}"


def bundled(name: str) -> Path:
    """A file of jobs/ or conf/: inside the package in a wheel, and beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.exists() else _PACKAGE.parent / name
