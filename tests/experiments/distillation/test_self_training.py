from pathlib import Path

import pytest
from sklearn.base import clone
from udtools import Validator

import jufa
from jufa.data import InputError
from jufa.experiments import self_train
from jufa.experiments.datasets import everyday
from jufa.experiments.datasets.everyday import load_everyday
from jufa.experiments.distillation import labelling


class Oracle:
    """A teacher that knows the right trees, and counts what it is asked."""

    asked = []

    def __init__(self, trees):
        self.trees = {tree.text: tree for tree in trees}

    def predict(self, texts):
        Oracle.asked.extend(texts)
        return [self.trees[text] for text in texts]


def test_the_student_gains_from_the_teacher(small_analyzer, train, dev):
    held_out = {sentence.text for sentence in dev}
    extra = [s for s in load_everyday() if s.text not in held_out and s.text[-1] == "。"]
    extra = [s for s in extra if jufa.data.split_sentences(s.text) == [s.text]]
    student = self_train(Oracle(extra), [s.text for s in extra], train, student=small_analyzer)
    assert student.score(dev, dev) > small_analyzer.score(dev, dev) + 0.05
    assert student[-1] is not small_analyzer[-1]


def test_labelling_resumes_and_follows_the_teacher(dev, tmp_path, monkeypatch):
    monkeypatch.setattr(labelling, "CHUNK", 4)
    monkeypatch.setattr(Oracle, "asked", [])
    teacher, texts = Oracle(dev), [sentence.text for sentence in dev[:10]]
    next(labelling.iter_labelled(teacher, texts, tmp_path))
    assert Oracle.asked == texts[:4]
    assert list(labelling.iter_labelled(teacher, texts, tmp_path)) == dev[:10]
    assert Oracle.asked == texts
    list(labelling.iter_labelled(Oracle(dev[:10]), texts, tmp_path))
    assert Oracle.asked == texts * 2


def test_mistakes_come_before_the_labelling(small_analyzer):
    with pytest.raises(InputError, match="no gold"):
        self_train(None, ["好"], [["好"]], student=clone(small_analyzer))


def test_command(command, samples, tmp_path):
    (tmp_path / "raw").write_text("我们喜欢看书。他把门关上了。\n", "utf-8")
    options = [f"-p{step}__hash_bits=14" for step in ("segmenter", "tagger", "mstparser")]
    files = ["--raw", tmp_path / "raw", "--cache", tmp_path, "-o", tmp_path / "model"]
    assert (
        command("self-train", samples / "dev.conllu", "--teacher", "analyzer", *files, *options)[0]
        == 0
    )
    assert jufa.load(tmp_path / "model").predict(["我们喜欢看书。"])[0].words[:2] == (
        "我们",
        "喜欢",
    )
    assert jufa.load(tmp_path / "model")[1].templates_.attributes["usual"]["我"] == "PRON"
    assert len(list(tmp_path.glob("*/*.conllu"))) == 1


def test_the_everyday_trees_pass_the_official_validator():
    path = Path(everyday.__file__).with_name("everyday.model-labelled.conllu")
    assert Validator(lang="zh", level=5, output=None).validate_files([str(path)])
    assert len({sentence.text for sentence in load_everyday()}) >= 1000
