import pytest

from jufa.data import InputError, read_dictionary


def test_a_spreadsheets_first_line_is_no_word(tmp_path):
    (tmp_path / "a.csv").write_text("sep=;\n云计算;NOUN\n1,000\n;\n失之毫厘，谬以千里\n", "utf-8")
    entries = {"云计算": "NOUN", "1,000": None, "失之毫厘，谬以千里": None}
    assert read_dictionary(tmp_path / "a.csv") == entries


@pytest.mark.parametrize("row", ["NOUN,云计算", "云计算,名词", "云计算;名词", ",NOUN"])
def test_a_misplaced_cell_is_no_word(tmp_path, row):
    (tmp_path / "a.csv").write_text(f"句法,NOUN\n{row}\n", "utf-8")
    with pytest.raises(InputError, match="line 2: expected a word"):
        read_dictionary(tmp_path / "a.csv")
