"""As much of CSS as tells a heading from a paragraph: size, weight and whether it shows."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

_RULE = re.compile(r"([^{}]*)\{([^{}]*)\}")
_CLASS = re.compile(r"\s*\w*\.([\w-]+)\s*")
_SIZE = re.compile(r"font(?:-size)?\s*:[^;\d]*(\d+(?:\.\d+)?)\s*(pt|px|r?em|%)")
_BOLD = re.compile(r"font(?:-weight)?\s*:\s*(bold|[6-9]00|normal|[1-5]00)")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_USUAL_POINTS = 12.0
_HEADING_SCALES = {"h1": 2.0, "h2": 1.5, "h3": 1.17, "h4": 1.0, "h5": 1.0, "h6": 1.0}


@dataclass(frozen=True, slots=True)
class Type:
    size: float = _USUAL_POINTS
    is_bold: bool = False
    is_hidden: bool = False


class Sheet:
    """The rules that select by one class."""

    def __init__(self) -> None:
        self._rules: dict[str, str] = {}
        self._source: list[str] = []

    def add(self, css: str) -> None:
        self._source.append(css)

    def finish(self) -> None:
        """Rules inside @media are left out: a converted PDF hides its pages in one until shown."""
        depth = position = 0
        css = "".join(self._source)
        for brace in re.finditer(r"[{}]", css):
            depth = max(depth + (1 if brace[0] == "{" else -1), 0)
            if not depth:
                rule = _RULE.fullmatch(css, position, brace.end())
                for name in map(_CLASS.fullmatch, rule[1].split(",")) if rule else ():
                    if name and rule:
                        self._rules[name[1]] = f"{self._rules.get(name[1], '')};{rule[2]}"[-2000:]
                position = brace.end()
        self._source = []

    def type_of(self, tag: str, attributes: dict[str, str], parent: Type) -> Type:
        if tag in _HEADING_SCALES:
            parent = replace(parent, size=parent.size * _HEADING_SCALES[tag], is_bold=True)
        elif tag in ("b", "strong"):
            parent = replace(parent, is_bold=True)
        if "hidden" in attributes:
            parent = replace(parent, is_hidden=True)
        for name in attributes.get("class", "").split():
            if name in self._rules:
                # A class may be hidden only until a script or a longer selector shows it.
                parent = replace(_styled(parent, self._rules[name]), is_hidden=parent.is_hidden)
        return _styled(parent, attributes["style"]) if "style" in attributes else parent


@lru_cache(maxsize=4096)
def _styled(parent: Type, declarations: str) -> Type:
    declarations = declarations.lower()
    size, is_bold = parent.size, parent.is_bold
    if found := _SIZE.search(declarations):
        points = {"pt": 1, "px": 0.75, "em": size, "rem": _USUAL_POINTS, "%": size / 100}
        size = round(float(found[1]) * points[found[2]], 1)
    if found := _BOLD.search(declarations):
        is_bold = found[1][0] in "b6789"
    return Type(size, is_bold, parent.is_hidden or bool(_HIDDEN.search(declarations)))
