import pytest

from jufa.data.text.units import find_units
from jufa.estimators import Segmenter
from jufa.estimators.sequence.gaps import CUT, strict_gaps

WHOLE = ["2024-03-15", "１９９８／１２／５", "10:30", "3~5", "10%-20%", "v2.1-3", "一点七五"]
WHOLE += ["三點一四", "百分之六点五"]


@pytest.fixture(scope="module")
def cutter():
    """A model that has only ever seen one character to a word."""
    return Segmenter(hash_bits=12, strict=True).fit([list("约为一点七五米1-2/3:4")] * 3)


@pytest.mark.parametrize("word", WHOLE)
def test_strict_keeps_numbers_whole(cutter, word):
    assert cutter.predict([f"约{word}米"])[0].words == ("约", word, "米")


@pytest.mark.parametrize("text", ["三点一刻", "两点零五分", "这一点一定", "一点一点", "五点一起"])
def test_a_time_or_a_point_is_no_decimal(cutter, text):
    assert cutter.predict([text])[0].words == tuple(text)


@pytest.mark.parametrize(
    "words",
    [
        ("这是临", "..", "临时的"),
        ("2", ".", "打开", "，"),
        ("“", "马克·吐温", "”"),
        ("打开B-12%", "，", "的"),
        ("打开", "·"),
    ],
)
def test_strict_keeps_punctuation_out_of_words(words):
    units = find_units(["", "".join(words)])
    assert units.sentences(strict_gaps(units) == CUT)[1].words == words


def test_an_entry_cuts_a_sure_word_only_when_forced(analyzer):
    segmenter = analyzer[0]
    texts = ["很多人参加了比赛。", "上海鲜花很便宜。", "他买了人参。", "句法分析器很快。"]
    entries = ["人参", "海鲜", "句法分析器"]
    plain = segmenter.predict(texts)
    try:
        gentle = segmenter.set_params(dictionary=entries).predict(texts)
        forced = segmenter.set_params(force_dictionary=True).predict(texts)
    finally:
        segmenter.set_params(dictionary=None, force_dictionary=False)
    assert gentle[:2] == plain[:2]
    assert "人参" in gentle[2].words
    assert "句法分析器" in gentle[3].words
    assert "人参" in forced[0].words
    assert "海鲜" in forced[1].words
