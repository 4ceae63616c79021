"""Each bundled model keeps a floor of accuracy on samples that it never trained on.

The samples were written for jufa and are model-labelled. They are short and plain, so the scores
are no measure of real text. Each floor is a few errors below the model's score.
"""

import csv
from pathlib import Path

import pytest
from sklearn.metrics import f1_score, recall_score

import jufa
from jufa.data import fold, read_conllu
from jufa.estimators import evaluate
from jufa.estimators.storage.persistence import shared_analyzer
from jufa.experiments.bundled.role_scores import is_right
from jufa.experiments.bundled.scores import CLAUSES, has_clause
from jufa.experiments.datasets.everyday import load_everyday
from jufa.experiments.datasets.phrases import (
    NOUNS,
    load_phrases,
    load_varied_phrases,
    without_pairs,
)
from jufa.experiments.datasets.roles import load_roles, load_roles_check
from jufa.experiments.datasets.treebanks import load_genres

TREE_FLOORS = {
    "ud": {"words": 0.98, "upos": 0.97, "uas": 0.96, "las_full": 0.94},
    "gsd": {"words": 0.96, "upos": 0.92, "uas": 0.81, "las_full": 0.78},
}
CLAUSE_FLOORS = {"ud": 95, "gsd": 90}  # of 100


def unseen_trees(scheme):
    return read_conllu(Path(__file__).with_name(f"unseen-{scheme}.model-labelled.conllu"))


def unseen_clauses():
    _, *rows = csv.reader(CLAUSES.read_text("utf-8").splitlines(), delimiter="\t")
    return rows


def unseen_phrases():
    """The test split, less the pairs that the training phrases have in either order."""
    phrases = load_phrases()
    test = without_pairs(phrases.query("split == 'test'"), phrases.query("split != 'test'"))
    return without_pairs(test, load_varied_phrases())


def test_no_sentence_is_in_the_training_sets():
    trained = {fold(sample.text) for sample in (*load_everyday(), *load_genres(), *load_roles())}
    unseen = [*unseen_trees("ud"), *unseen_trees("gsd"), *load_roles_check()]
    texts = {sample.text for sample in unseen} | {text for text, *_ in unseen_clauses()}
    assert len(texts) > 100
    assert trained & set(map(fold, texts)) == set()


@pytest.mark.parametrize("name", TREE_FLOORS)
def test_trees_from_raw_text(name):
    gold, floors = unseen_trees(name), TREE_FLOORS[name]
    scores = evaluate(gold, shared_analyzer(name).predict([tree.text for tree in gold]), *floors)
    assert {metric: score for metric, score in scores.items() if score < floors[metric]} == {}


@pytest.mark.parametrize("name", CLAUSE_FLOORS)
def test_agents_verbs_and_patients(name):
    rows = unseen_clauses()
    trees = shared_analyzer(name).predict([text for text, *_ in rows])
    right = [has_clause(tree, *row[1:]) for tree, row in zip(trees, rows, strict=True)]
    assert sum(right) >= CLAUSE_FLOORS[name]


def test_roles():
    check = load_roles_check()
    frames = jufa.load("srl").analyze([marked.text for marked in check])
    assert sum(map(is_right, check, frames, strict=True)) >= 96  # of 100


def test_noun_pairs():
    test = unseen_phrases()
    predicted = jufa.load("n1n2").predict(test[NOUNS])
    assert f1_score(test["label"], predicted, average="macro") >= 0.86
    assert recall_score(test["label"], predicted, average=None).min() >= 0.79
