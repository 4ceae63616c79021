import numpy as np
import pytest

from jufa.data import InputError, Sentence
from jufa.estimators import MSTParser, Segmenter, Tagger
from jufa.estimators.dependency import base
from jufa.estimators.learning.online import Learner, update

CROSSING = Sentence(
    words=list("abcd"), upos=list("WXYZ"), heads=[3, 4, 0, 3], relations=list("pqrs")
)


@pytest.mark.parametrize(
    "params",
    [
        {"order": 1, "learner": "perceptron"},
        {"order": 1, "decoder": "chu-liu-edmonds", "learner": "mira"},
        {"order": 2, "candidates": None},
        {"order": 3},
        {"order": 3, "decoder": "hill-climbing"},
    ],
    ids=str,
)
def test_each_setting_learns(train, dev, params):
    parser = MSTParser(hash_bits=18, **params).fit(train)
    assert parser.score(train) > 0.93
    assert parser.score(dev) > 0.7


@pytest.mark.parametrize(
    "params", [{"decoder": "chu-liu-edmonds", "order": 1}, {"decoder": "hill-climbing"}]
)
def test_crossing_arcs_are_learned(params):
    assert MSTParser(hash_bits=14, **params).fit([CROSSING] * 9).predict([CROSSING]) == [CROSSING]


def test_eisner_trains_on_crossing_trees_too():
    assert MSTParser(hash_bits=14).fit([CROSSING] * 9).score([CROSSING]) == 0.75


def test_training_takes_empty_long_and_unlabelled_sentences(train):
    long = Sentence(words=["长"] * 400, upos=["ADJ"] * 400, heads=range(400))
    empty = Sentence(words=[], upos=[], heads=[])
    gold = [long, empty, *(s.without("relations", "xpos") for s in train[:20])]
    parsed = MSTParser(hash_bits=16).fit(gold).predict(gold)
    assert parsed[0].heads.count(0) == 1 and parsed[2].relations is None
    assert np.mean(np.equal(parsed[0].heads, long.heads)) > 0.95


def test_sample_weight_of_zero_hides_a_sample():
    gold = [[("好", "ADJ")], [("好", "ADV")]]
    tags = [Tagger().fit(gold, sample_weight=w).predict([["好"]])[0].upos for w in ([1, 0], [0, 1])]
    assert tags == [("ADJ",), ("ADV",)]


@pytest.mark.parametrize(
    ("estimator", "cause"),
    [
        (MSTParser(decoder="chu-liu-edmonds"), "Set order=1"),
        (MSTParser(order=4), "order must be one of 1, 2, 3; got 4"),
        (Tagger(learner="svm"), "learner must be one of"),
        (Segmenter(epochs=0), "epochs must be an integer of at least 1"),
        (Segmenter(dropout=1), "dropout"),
        (Tagger(templates={"leak": "this.upos"}), "Unknown attribute 'upos'"),
        (MSTParser(templates={"leak": "dep.relation"}), "Unknown attribute 'relation'"),
    ],
    ids=repr,
)
def test_bad_parameters(train, estimator, cause):
    with pytest.raises(InputError, match=cause):
        estimator.fit(train)


def test_a_shifted_column_is_refused():
    with pytest.raises(InputError, match="2,000 distinct tags.*shifted"):
        Tagger().fit([[("字", str(number))] for number in range(2000)])


def test_a_changed_word_list_is_reported(train):
    tagger = Tagger(hash_bits=12).fit(train)
    tagger.word_lists_["jieba"] = "another"
    with pytest.warns(UserWarning, match="another version of the jieba"):
        tagger.predict(train)


@pytest.mark.parametrize(
    ("rule", "step"), [("perceptron", 1), ("mira", 3 / 5), ("arow", 3 / (5 + 30))]
)
def test_update_and_average(rule, step):
    """Δ = (2, −1, 0) is applied on the second of four samples."""
    learner, none = Learner.start(3, rule), np.empty(0, np.uint32)
    update(learner, none, none, 0.0)
    update(learner, np.array([0, 0, 2], np.uint32), np.array([1, 2], np.uint32), 3.0)
    update(learner, none, none, 0.0)
    update(learner, none, none, 0.0)
    assert learner.weights == pytest.approx(step * np.array([2, -1, 0]))
    mean = learner.finish()
    assert mean.table * mean.scale == pytest.approx(0.75 * learner.weights, rel=1e-3)


def test_a_refused_fit_or_a_new_order_leaves_the_model_as_it_was(train, dev):
    parser = MSTParser(hash_bits=14, order=1).fit(train)
    expected = parser.predict(dev)
    with pytest.raises(InputError, match="decoder"):
        parser.set_params(templates={"one": "dep.word"}, decoder="x", order=3).fit(train)
    assert parser.set_params(decoder="eisner").predict(dev) == expected


def test_iterators_are_read_once(small_analyzer, train):
    assert Segmenter(hash_bits=12).fit_transform(iter(train)) == train
    assert small_analyzer[-1].score(iter(train)) == small_analyzer[-1].score(train)


def test_missing_xpos_is_guessed_once(small_analyzer, dev, monkeypatch):
    calls = []
    guess = base.with_xpos
    monkeypatch.setattr(base, "with_xpos", lambda *given: calls.append(1) or guess(*given))
    [tree] = small_analyzer[-1].predict([dev[0].without("xpos")])
    assert (len(calls), tree.xpos) == (1, None)
    with pytest.raises(InputError, match="Sample 0 has no upos"):
        small_analyzer[-1].predict([dev[0].without("upos")])
