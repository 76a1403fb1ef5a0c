import json
import os
import shutil

import pytest
from conftest import HARBOURLIGHT, SAMPLES

import fnsum

FIELDS = [
    *("path", "sha256", "status", "detail", "method", "model", "words", "passages", "sections"),
    *("company", "period_end", "going_concern"),
]


def test_every_format_has_the_same_words(cli, tmp_path):
    options = ("summarize", HARBOURLIGHT, "--method", "muse", "--words", 300)
    expected = fnsum.summarize(HARBOURLIGHT, "muse", 300).text
    assert cli(*options)[1].split() == expected.split()
    record = json.loads(cli(*options, "--format", "json")[1])
    assert list(record) == FIELDS
    assert "\n".join(passage["text"] for passage in record["passages"]) == expected
    assert cli(*options, "--format", "fns", "--out", tmp_path)[:2] == (0, "")
    assert (tmp_path / "harbourlight-2025_muse.txt").read_text() == f"{expected}\n"


def test_a_sentence_cut_by_a_header_is_shown_whole(cli):
    shown = cli("summarize", HARBOURLIGHT, "--method", "muse", "--words", 3000)[1]
    assert "on the Skerry Sound crossing in May." in shown


def test_a_batch_goes_on_past_bad_files(cli, inbox):
    for copy in range(4):  # enough files for a pool of processes
        shutil.copy(HARBOURLIGHT, inbox / f"z{copy}.txt")
    (inbox / os.fsdecode(b"z\xff.txt")).write_bytes(HARBOURLIGHT.read_bytes())
    code, out, err = cli("summarize", inbox, inbox / "missing.txt", "--format", "json")
    records = [json.loads(line) for line in out.splitlines()]
    assert [record["status"] for record in records] == [
        *("no_narrative", "ok", "unsupported_format"),
        *["ok"] * 7,
        "error",
    ]
    assert records[1] == fnsum.summarize(inbox / HARBOURLIGHT.name).to_record()
    assert code == 1
    assert "_empty.txt: no_narrative: The report is empty." in err


def test_globs_expand_and_a_file_counts_once(cli):
    out = cli("summarize", SAMPLES / "*l*-2025.txt", HARBOURLIGHT, "--format", "json")[1]
    assert len(out.splitlines()) == 2
    code, _, err = cli("summarize", SAMPLES / "*.pdf")
    assert (code, "No files found" in err) == (2, True)


def test_reports_with_one_name_do_not_overwrite_each_other(cli, tmp_path):
    for company, sample in zip("ab", sorted(SAMPLES.iterdir()), strict=False):
        (tmp_path / company).mkdir()
        shutil.copy(sample, tmp_path / company / "2025.txt")
    for _ in range(2):  # the second run must not pick up the first one's output
        assert cli("summarize", tmp_path, "--method", "lead", "--out", tmp_path / "out")[0] == 0
    assert sorted(os.listdir(tmp_path / "out")) == ["a-2025.txt_lead.txt", "b-2025.txt_lead.txt"]


def test_an_input_is_never_overwritten(cli, tmp_path):
    for name in ("a.txt", "a_lead.txt"):
        shutil.copy(HARBOURLIGHT, tmp_path / name)
    code, _, err = cli("summarize", tmp_path, "--method", "lead", "--out", tmp_path)
    assert (code, "would overwrite" in err) == (2, True)
    assert (tmp_path / "a_lead.txt").read_bytes() == HARBOURLIGHT.read_bytes()


def test_a_report_that_now_fails_leaves_no_old_summary(cli, inbox, tmp_path):
    report = inbox / HARBOURLIGHT.name
    cli("summarize", report, "--out", tmp_path / "out")
    assert os.listdir(tmp_path / "out")
    report.write_text("")
    cli("summarize", report, "--out", tmp_path / "out")
    assert not os.listdir(tmp_path / "out")


@pytest.mark.parametrize("command", ["summarize", "train", "evaluate", "results"])
def test_help_shows_an_example(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    assert f"  fnsum {command} " in capsys.readouterr().out.partition("example")[2]
