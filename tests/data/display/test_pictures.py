import xml.etree.ElementTree as ET

import pytest

from jufa.data import Chunk, ChunkedPair, Frame, InputError, Sentence, Tree, draw
from jufa.data.display.canvas import WRONG

NASTY = '</text><script>"&\0'
WORDS = ["我", "喝", NASTY]
SENTENCE = Sentence(words=WORDS, heads=[2, 0, 2], relations=["nsubj", "root", "obj"])


def phrase(label):
    return Tree("S", [Tree("N", ["我"]), Tree(label, [Tree("V", ["喝"]), Tree("N", [NASTY])])])


def pair(kind):
    return ChunkedPair("我喝" + NASTY, "我喝", (Chunk(None, kind, (0, 2), (0, 2)),))


CASES = [
    (SENTENCE.replace(heads=[2, 0, 1]), SENTENCE, ["obj", "obj"]),
    (phrase("NP"), phrase("VP"), ["NP", "VP"]),
    (
        Frame(WORDS, 1, None, [(0, 1, "A0"), (2, 3, "A2")]),
        Frame(WORDS, 1, None, [(0, 1, "A0")]),
        ["A2"],
    ),
    (pair("成分抽取"), pair("语序变化"), ["⇓ 成分抽取", "⇓ 语序变化"]),
]


def texts(svg, colour=None):
    found = ET.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [element.text for element in found if colour in (None, element.get("fill"))]


@pytest.mark.parametrize(("item", "gold", "marked"), CASES)
def test_text_stays_text_and_only_differences_are_marked(item, gold, marked):
    assert NASTY.replace("\0", "\ufffd") in texts(item._repr_svg_())
    assert texts(draw(item, gold), WRONG) == marked
    assert WRONG not in draw([item, gold], [item, gold])


def test_a_subclass_shows_in_a_notebook():
    class Noted(Sentence):
        pass

    assert Noted(words=WORDS)._repr_svg_() == draw(Sentence(words=WORDS))


def test_a_missing_arc_is_not_the_root():
    assert texts(draw(SENTENCE.without("heads"), SENTENCE), WRONG) == ["nsubj", "root", "obj"]


def test_different_words_are_compared_by_characters():
    pictured = draw(Sentence(words=["北京", "大学", "好"]), Sentence(words=["北京大学", "好"]))
    assert [text for text in texts(pictured, WRONG) if text] == ["北京", "大学", "北京大学"]


def test_deep_trees_and_bad_items():
    tree = Tree("N", ["字"])
    for _ in range(3000):
        tree = Tree("X", [tree])
    assert texts(draw(tree)).count("X") == 3000
    with pytest.raises(InputError, match="Parse it first"):
        draw(["我来了"])


def test_commands(command, samples, tmp_path):
    assert {"窗户", "nsubj", "<"} <= set(
        texts(command("parse", "她把窗户打开了。<", "--to", "svg")[1])
    )
    assert {"窗户", "target"} <= set(texts(command("roles", "她把窗户打开了。", "--to", "svg")[1]))
    assert "她把窗户打开了" in "".join(
        texts(command("entail", "她把窗户打开了。", "她打开了窗户。", "--to", "svg")[1])
    )
    command("parse", "我来了。你呢？", "-o", tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text("utf-8").count("<svg") == 2
    gold = samples / "dev.conllu"
    (tmp_path / "found").write_text(gold.read_text("utf-8").replace("nsubj", "obj", 1), "utf-8")
    assert texts(command("evaluate", gold, tmp_path / "found", "--to", "svg")[1], WRONG) == [
        "obj",
        "nsubj",
    ]
