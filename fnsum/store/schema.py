"""A stored row: a JSON record's fields, the source around its passages, and its provenance."""

import pyarrow as pa

_TEXT, _NUMBER = pa.string(), pa.int32()
_SPAN = [("start", _NUMBER), ("end", _NUMBER)]
_PASSAGE = [("text", _TEXT), ("section", _TEXT), ("page", _NUMBER), *_SPAN, ("role", _TEXT)]
_SECTION = [("kind", _TEXT), ("heading", _TEXT), ("first_page", _NUMBER), ("last_page", _NUMBER)]
_EXCERPTS = pa.list_(pa.struct([("start", _NUMBER), ("text", _TEXT)]))

RECORD = pa.schema(
    [
        *((name, _TEXT) for name in ("path", "sha256", "status", "detail", "method", "model")),
        ("words", _NUMBER),
        ("passages", pa.list_(pa.struct(_PASSAGE))),
        ("sections", pa.list_(pa.struct(_SECTION + _SPAN))),
        ("company", _TEXT),
        ("period_end", _TEXT),
        ("going_concern", pa.struct([("text", _TEXT), ("page", _NUMBER)])),
    ]
)
ROW = pa.schema(
    [
        *RECORD,
        (
            "source",
            pa.struct([("characters", _NUMBER), ("pdf_pages", _NUMBER), ("excerpts", _EXCERPTS)]),
        ),
        ("run", _NUMBER),
        ("stored_at", pa.timestamp("us", "UTC")),
        ("recipe", _TEXT),
        ("stamp", _TEXT),
        ("attempts", _NUMBER),
    ]
)
