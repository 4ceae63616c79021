import re
from random import Random

from udtools import Validator

from jufa.data import Sentence, write_conllu
from jufa.experiments.bundled.analyzer import balanced_text, tidy
from jufa.experiments.datasets.treebanks import load_genres
from jufa.experiments.distillation.augmentation import with_new_dates, with_new_names
from jufa.experiments.distillation.names import SURNAMES, given_name_odds

TREE = Sentence(
    text="王建国 1998年5月3日在黄河边出生",
    words=["王建国", "1998年", "5月", "3日", "在", "黄河边", "出生"],
    upos=["PROPN", "NOUN", "NOUN", "NOUN", "ADP", "NOUN", "VERB"],
    heads=[7, 7, 2, 2, 6, 7, 0],
    relations=["nsubj", "obl:tmod", "flat", "flat", "case", "obl", "root"],
)


def test_only_the_name_changes():
    copies = list(with_new_names([TREE], 20, Random(0)))
    assert len({tree.words[0] for tree in copies}) > 10
    for tree in copies:
        assert tree.words[0][0] in SURNAMES
        assert (tree.words[1:], tree.heads) == (TREE.words[1:], TREE.heads)
        assert tree.text == tree.words[0] + TREE.text[3:]


def test_a_date_becomes_one_word():
    (tree,) = with_new_dates([TREE], 5, Random(0))
    assert re.fullmatch("1998[-/.]0?5[-/.]0?3", tree.words[1])
    assert tree.heads == (5, 5, 4, 5, 0)
    assert tree.relations[1] == "obl:tmod"


def test_name_characters_outrank_common_words():
    odds = given_name_odds()
    assert min(odds["婷"], odds["峰"]) > max(odds["人"], odds["说"])


def test_genres_share_the_text_until_one_runs_out(tmp_path):
    for name, count in (("甲", 3), ("乙", 50), ("丙", 50)):
        (tmp_path / name).write_text("".join(f"{name}{n:03}。" for n in range(count)), "utf-8")
    firsts = [text[0] for text in balanced_text(tmp_path.iterdir(), 5 * 23)]
    assert [firsts.count(name) for name in "甲乙丙"] == [3, 10, 10]


def test_a_teachers_second_subject_is_tidied_away():
    twice = TREE.replace(relations=["nsubj", "nsubj", "flat", "flat", "case", "obl", "root"])
    assert tidy(twice).relations[:2] == ("dislocated", "nsubj")


def test_the_genre_trees_pass_the_official_validator(tmp_path):
    write_conllu(load_genres(), tmp_path / "out")
    validator = Validator(lang="zh", level=3, output=None)
    assert validator.validate_files([str(tmp_path / "out")]).passed()
