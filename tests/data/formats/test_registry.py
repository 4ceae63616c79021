import json

import pytest

from jufa.data import InputError, read_frames, write_frames
from jufa.data.display.tables import Table
from jufa.data.formats.registry import FORMATS, formats_with, iter_table, output_format, write_file

PARTS = [
    Table(["word", "score"], [("=1\n+1", -0.5), ("茶\x1b", None)], ".2f"),
    Table(["word", "score"], [("a,b", 10.0)], ".2f"),
]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("csv", ["word,score", "'=1 +1,-0.50", "茶�,", '"a,b",10.00']),
        ("tsv", ["word\tscore", "'=1 +1\t-0.50", "茶�\t", "a,b\t10.00"]),
        ("text", ["word   score", "-----  -----", "=1 +1  -0.50", "茶�", "a,b    10.00"]),
    ],
)
def test_parts_make_one_table(name, lines):
    assert "".join(iter_table(name, PARTS)).split("\n") == [*lines, ""]


def test_json_lines_keep_values():
    first = "".join(iter_table("jsonl", PARTS)).splitlines()[0]
    assert json.loads(first) == {"word": "=1\n+1", "score": -0.5}


@pytest.mark.parametrize("name", formats_with("table"))
def test_only_csv_files_have_a_bom(name, tmp_path):
    write_file(tmp_path / "a.csv", name, iter_table(name, PARTS))
    assert (tmp_path / "a.csv").read_text("utf-8").startswith("\ufeff") == (name == "csv")


def test_a_suffix_has_one_format():
    suffixes = [suffix for row in FORMATS.values() for suffix in row.suffixes]
    assert len(suffixes) == len(set(suffixes))


def test_no_format_stands_in_for_another(frames, tmp_path):
    for name in ("cvs", "conllu"):
        with pytest.raises(InputError, match=f"one of 'text', 'tsv'.*got '{name}'"):
            iter_table(name, PARTS)
    with pytest.raises(InputError, match="Cannot tell the format of a.out. End the name in .csv"):
        output_format("a.out", ["csv"])
    with pytest.raises(InputError, match="Cannot write csv"):
        write_frames(frames, tmp_path / "a.csv")
    for name in ("a.txt", "a.out", "a.JSON"):
        write_frames(frames, tmp_path / name)
        assert [f.roles for f in read_frames(tmp_path / name)] == [f.roles for f in frames]
