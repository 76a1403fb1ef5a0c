"""Pack fnsum and its dependencies for spark-submit's --archives.

Usage: build_dist.py WHEEL [amuse]

The nodes need this machine's Python version, operating system and processor type.
"""

import importlib.util
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from fnsum.methods.amuse.encoders import BUNDLED_DOWNLOADS
from fnsum.methods.parser import PARSER

LAUNCHER = """#!/bin/sh
here=$(cd "$(dirname "$0")" && pwd)
export PYTHONPATH="$here/site${{PYTHONPATH:+:$PYTHONPATH}}"
if [ -d "$here/models" ]; then export HF_HUB_CACHE="$here/models"; fi
exec python{version} "$@"
"""


def build(wheel: Path, with_amuse: bool) -> None:
    folder = wheel.parent / "fnsum-env"
    shutil.rmtree(folder, ignore_errors=True)
    # Not the spark extra, since the cluster brings its own pyspark.
    wanted = [f"{wheel}[store,amuse]" if with_amuse else f"{wheel}[store]", "pandas<3"]
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
    subprocess.run([*install, "--target", str(folder / "site"), *wanted], check=True)
    if with_amuse and (parser := importlib.util.find_spec(PARSER)):
        for part in Path(str(parser.origin)).parent.parent.glob(f"{PARSER}*"):
            shutil.copytree(part, folder / "site" / part.name)
        shutil.copytree(BUNDLED_DOWNLOADS, folder / "models")
    launcher = folder / "python"
    launcher.write_text(LAUNCHER.format(version="{}.{}".format(*sys.version_info)))
    launcher.chmod(0o755)
    with tarfile.open(folder.with_suffix(".tar.gz"), "w:gz", compresslevel=1) as archive:
        archive.add(folder, ".")
    print(f"Built {folder}.tar.gz, and {folder} for the driver.")


if __name__ == "__main__":
    build(Path(sys.argv[1]), "amuse" in sys.argv[2:])
