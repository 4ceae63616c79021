import jufa
from jufa.data import Sentence
from jufa.estimators import MSTParser


def tree(words, upos, heads, relations):
    return Sentence(words=list(words), upos=upos.split(), heads=heads, relations=relations.split())


GOLD = [
    tree("猫跑", "NOUN VERB", [2, 0], "nsubj root"),
    tree("狗跑", "NOUN VERB", [2, 0], "nsubj root"),
    tree("晚跑", "NOUN VERB", [2, 0], "obl root"),
    tree("快跑", "ADV VERB", [2, 0], "advmod root"),
] * 3
WORDS_ONLY = {"all": ["head.word + dep.word", "label: dep.word"]}


def relations(sample, tmp_path, **params):
    jufa.save(MSTParser(templates=WORDS_ONLY, hash_bits=12, **params).fit(GOLD), tmp_path / "m")
    return jufa.load(tmp_path / "m").label([sample])[0].relations


def test_a_head_has_one_subject(tmp_path):
    sample = tree("猫狗跑", "NOUN NOUN VERB", [3, 3, 0], "_ _ _")
    assert relations(sample, tmp_path) == ("nsubj", "nsubj", "root")
    assert sorted(relations(sample, tmp_path, constrained=True)) == ["nsubj", "obl", "root"]


def test_a_relation_needs_a_tag_that_it_was_seen_with(tmp_path):
    sample = tree("猫跑", "ADV VERB", [2, 0], "_ _")
    assert relations(sample, tmp_path) == ("nsubj", "root")
    assert relations(sample, tmp_path, constrained=True) == ("advmod", "root")


def test_an_unseen_tag_is_not_constrained(tmp_path):
    sample = tree("快跑", "X VERB", [2, 0], "_ _")
    assert relations(sample, tmp_path, constrained=True) == ("advmod", "root")
