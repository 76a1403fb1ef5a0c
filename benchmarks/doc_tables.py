"""Writing measured tables into the docs."""

import os
import platform
import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def replace_block(page: str, name: str, content: str) -> None:
    """The block lies between <!-- name --> and <!-- /name -->."""
    path = DOCS / page
    block = re.compile(rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)", re.DOTALL)
    text, found = block.subn(lambda old: f"{old[1]}{content}\n{old[2]}", path.read_text("utf-8"))
    if found != 1:
        raise SystemExit(f"{path} has no block named {name}.")
    path.write_text(text, "utf-8")
    print(content)


def machine() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    name = model[1] if model else platform.machine()
    return f"{os.cpu_count()} cores ({name}), Python {platform.python_version()}"
