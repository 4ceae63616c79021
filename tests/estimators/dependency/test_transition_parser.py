from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError

import jufa
from jufa.data import InputError, Sentence, read_conllu
from jufa.data.types.sentence import check_tree
from jufa.estimators import TransitionParser
from jufa.estimators.learning.online import Weights
from jufa.features import TRANSITION_TEMPLATES
from jufa.features.sets.transition import ZHANG_NIVRE_TEMPLATES

SAMPLES = Path(__file__).parents[2] / "samples"
TRAIN, DEV = (read_conllu(SAMPLES / f"{name}.conllu") for name in ("train", "dev"))
SEARCHES = [
    {"system": system, "beam": beam} for system in ("arc-eager", "arc-standard") for beam in (1, 4)
]
VARIANTS = [
    {"beam": 1, "oracle": "static"},
    {"beam": 4, "oracle": "static"},
    {"beam": 4, "update": "early"},
    {"beam": 4, "learner": "perceptron"},
    {"beam": 1, "learner": "mira"},
]


@cache
def fitted(**params):
    return TransitionParser(hash_bits=18, **params).fit(TRAIN)


def at_random(**params):
    """A parser whose actions are arbitrary, and depend on words far away."""
    templates = TRANSITION_TEMPLATES.add("far", "s0[-9].word", "n1[7].word + n0[-5].tag")
    parser = TransitionParser(templates=templates, epochs=1, hash_bits=12, **params).fit(TRAIN[:8])
    table = np.random.default_rng(0).integers(-99, 99, len(parser.weights_.table), np.int16)
    parser.weights_ = Weights(table, 1.0)
    return parser


@pytest.mark.parametrize("params", SEARCHES + VARIANTS, ids=str)
def test_it_learns(params):
    assert fitted(**params).score(TRAIN) > 0.93
    assert fitted(**params).score(DEV) > 0.6


def test_each_option_changes_the_model():
    tables = {fitted(**params).weights_.table.tobytes() for params in SEARCHES + VARIANTS}
    assert len(tables) == len(SEARCHES + VARIANTS)


@pytest.mark.parametrize("params", SEARCHES, ids=str)
def test_any_weights_give_one_tree_whose_arcs_are_the_steps(params):
    parser = at_random(**params)
    for sentence in parser.predict(DEV):
        check_tree(sentence.heads)
        assert sentence.heads.count(0) == 1
        steps = parser.steps(sentence)
        assert len(steps) == 2 * len(sentence)
        assert sorted(step.arc[::-1] for step in steps if step.arc) == [
            *enumerate(sentence.heads, 1)
        ]


@pytest.mark.parametrize("params", SEARCHES, ids=str)
def test_a_tree_does_not_depend_on_its_batch(params):
    parser = at_random(**params)
    together = parser.predict(DEV)
    assert [parser.predict([sentence])[0] for sentence in DEV] == together
    assert parser.set_params(n_jobs=2).predict(DEV[::-1]) == together[::-1]


@pytest.mark.parametrize("params", SEARCHES, ids=str)
def test_empty_short_and_very_long_sentences(params):
    long = [("猫", "NOUN"), ("跑", "VERB")] * 1500
    empty, one, many = fitted(**params).predict([[], long[:1], long])
    assert (empty.heads, one.heads) == ((), (0,))
    check_tree(many.heads)
    assert many.heads.count(0) == 1
    assert fitted(**params).steps([]) == []


@pytest.mark.parametrize("params", SEARCHES, ids=str)
def test_training_takes_crossing_arcs_forests_and_very_long_sentences(params):
    crossing = Sentence(words=list("abcde"), heads=[2, 0, 2, 1, 2])
    forest = Sentence(words=list("wxyz"), heads=[0, 3, 0, 3])
    long = Sentence(words=["猫"] * 400, heads=range(400))
    parser = TransitionParser(hash_bits=16, **params).fit([crossing, forest, long])
    trees = [sentence.heads for sentence in parser.predict([crossing, forest])]
    assert trees == [(2, 0, 2, 2, 2), (3, 3, 0, 3)]


def test_steps_read_as_in_a_textbook():
    gold = Sentence(words=["我", "喝", "茶"], heads=[2, 0, 2])
    assert list(map(str, TransitionParser(system="arc-standard").oracle_steps(gold))) == [
        "[] [我 喝 茶] shift",
        "[我] [喝 茶] left-arc 2→1",
        "[] [喝 茶] shift",
        "[喝] [茶] right-arc 2→3",
        "[] [喝] shift",
        "[喝] [] left-arc 0→2",
    ]


def test_zhang_and_nivres_templates_are_all_there_but_the_eight_relations():
    assert len(ZHANG_NIVRE_TEMPLATES.flat()) == 72 - 8
    assert set(ZHANG_NIVRE_TEMPLATES.flat()) < set(TRANSITION_TEMPLATES.flat())


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"system": "swap"}, "system must be one of 'arc-eager', 'arc-standard'; got 'swap'"),
        ({"beam": 0}, "beam must be an integer from 1 to 256"),
        ({"beam": 10**9}, "beam must be an integer from 1 to 256"),
        ({"update": "late"}, "update must be one of"),
        ({"oracle": "best"}, "oracle must be one of"),
        ({"system": "arc-standard", "oracle": "dynamic"}, "needs system='arc-eager'"),
        ({"templates": {"mine": ["s9.word"]}}, "Unknown role 's9'"),
        ({"templates": {"mine": ["s0l.relation"]}}, "Unknown attribute 'relation'"),
    ],
)
def test_bad_options_are_named(params, message):
    with pytest.raises(InputError, match=message):
        TransitionParser(**params).fit(TRAIN[:2])


def test_steps_refuse_what_they_cannot_list():
    with pytest.raises(NotFittedError):
        TransitionParser().steps(DEV[0])
    with pytest.raises(InputError, match="raw text"):
        fitted(**SEARCHES[0]).steps("我喝茶")
    with pytest.raises(InputError, match="at most 150 words"):
        fitted(**SEARCHES[0]).steps([("猫", "NOUN")] * 151)
    with pytest.raises(InputError, match="needs a Sentence with heads"):
        TransitionParser().oracle_steps(["我", "喝", "茶"])


def test_dropout_changes_the_model():
    plain, noisy = (fitted(**SEARCHES[0], **more) for more in ({}, {"dropout": 0.2}))
    assert not np.array_equal(plain.weights_.table, noisy.weights_.table)


def test_the_train_command_saves_the_same_parser(command, tmp_path):
    model, options = tmp_path / "m.jufa", ["--param", "beam=1", "--param", "hash_bits=18"]
    assert not command(
        "train", SAMPLES / "train.conllu", "-e", "transition", "-o", model, *options
    )[0]
    assert jufa.load(model).predict(DEV) == fitted(**SEARCHES[0]).predict(DEV)
