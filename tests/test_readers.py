import codecs
import random

import pytest
from conftest import HARBOURLIGHT

import fnsum
from fnsum.readers import read_document

TEXT = HARBOURLIGHT.read_text(encoding="utf-8")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "windows-1252"),
    ],
)
def test_every_way_of_saving_gives_the_same_text(mark, encoding, newline):
    assert "£84.6m" in TEXT
    assert read_document(mark + TEXT.replace("\n", newline).encode(encoding)).text == TEXT


def test_control_codes_are_replaced_one_for_one():
    document = read_document(b"Our pro\x00t rose \x1b[2J by a third this year.")
    assert document.text == "Our pro\ufffdt rose \ufffd[2J by a third this year."


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (b"", "no_narrative", "empty"),
        (codecs.BOM_UTF8 + b" \r\n\r\n", "no_narrative", "empty"),
        (b"12 14\n15.5 16\n", "no_narrative", "no sentences"),
        (random.Random(1).randbytes(3000), "unsupported_format", "binary"),
        (bytes(1000), "unsupported_format", "binary"),
        (TEXT.encode("utf-16-le"), "unsupported_format", "byte-order mark"),
        (b"%PDF-1.7\nThis looks like a sentence.", "unsupported_format", "PDF"),
        (b"PK\x03\x04 word/document.xml", "unsupported_format", "Office"),
        (b"<!DOCTYPE html><p>This looks like a sentence.", "unsupported_format", "HTML"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_its_status_and_cause(tmp_path, data, status, cause):
    path = tmp_path / "report.txt"
    path.write_bytes(data)
    summary = fnsum.summarize(path)
    assert (summary.status, summary.words, summary.passages) == (status, 0, ())
    assert cause in summary.detail


def test_a_missing_file_gets_a_record(tmp_path):
    summary = fnsum.summarize(tmp_path / "gone.txt")
    assert (summary.status, summary.sha256) == ("error", None)
    assert "No such file" in summary.detail


def test_the_size_limit_holds_for_files_streams_and_text(tmp_path):
    config = tmp_path / "small.toml"
    config.write_text("max_bytes = 1000")
    assert fnsum.summarize(HARBOURLIGHT, config=config).status == "too_large"
    assert fnsum.summarize("/dev/zero", config=config).status == "too_large"
    assert fnsum.summarize_text(TEXT, config=config).status == "too_large"
