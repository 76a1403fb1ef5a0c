"""Keras, imported only when there is something to train."""

import os
from typing import Any

from fnsum.errors import import_extra


def import_keras() -> Any:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    return import_extra("keras", "train")
