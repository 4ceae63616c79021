"""Our steps inside scikit-learn's own Pipeline, searches and wrappers."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline

import jufa
from jufa.data import InputError, Sentence, format_conllu
from jufa.estimators import MSTParser, PCFGParser, Segmenter, Tagger, evaluate, explain_tag, scorers
from jufa.estimators.base import task_of
from jufa.estimators.steps import steps_of
from jufa.features import ArcVectorizer, N1N2Features, TermExtractor, WordVectorizer

SMALL = {"hash_bits": 14, "epochs": 2}


def test_score_needs_no_y_and_does_not_leak(small_analyzer, dev):
    texts = [sentence.text for sentence in dev]
    wanted = evaluate(dev, small_analyzer.predict(texts), "las")["las"]
    assert 0.3 < wanted < small_analyzer[-1].score(dev)
    for X in (dev, iter(dev), pd.Series(dev)):
        assert small_analyzer.score(X) == wanted
    assert small_analyzer.score(texts, dev) == wanted
    passed = pickle.loads(pickle.dumps(small_analyzer[:2].transform(dev)))
    assert all(sentence.heads is None for sentence in passed)
    assert small_analyzer[-1].predict(passed) == small_analyzer[-1].predict(list(passed))
    assert small_analyzer[-1].score(passed) == wanted
    with pytest.raises(InputError, match="has no gold"):
        small_analyzer.score(texts)


def test_a_search_needs_no_y_and_no_scorer(train, tmp_path):
    pipeline = make_pipeline(Tagger(cv=2, **SMALL), MSTParser(**SMALL), memory=str(tmp_path))
    search = GridSearchCV(pipeline, {"mstparser__order": [2, 1]}, cv=2).fit(train)
    wanted = cross_val_score(search.best_estimator_, train, cv=2, scoring=scorers("las")["las"])
    assert search.best_score_ == wanted.mean() > 0.1


def test_a_segmenter_is_scored_on_lists_of_words(train):
    words = [sentence.words for sentence in train]
    wanted = cross_val_score(Segmenter(**SMALL), list(map("".join, words)), words, cv=2)
    assert cross_val_score(Segmenter(**SMALL), words, cv=2).tolist() == wanted.tolist()
    assert 0.5 < wanted.mean() < 1


def test_a_tree_parser_at_the_end(trees):
    pipeline = make_pipeline(Tagger(cv=2, **SMALL), PCFGParser()).fit(trees[:20])
    found = pipeline.predict([tree.words for tree in trees[20:]])
    assert pipeline.score(trees[20:]) == evaluate(trees[20:], found, "parseval")["parseval"] > 0


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("scoring", [scorers("upos", "xpos"), scorers("upos")["upos"]])
def test_a_search_passes_weights_to_the_scorers(train, routing, scoring):
    weights = np.arange(len(train)) % 3
    first, second = next(KFold(2).split(train))
    model = Tagger(**SMALL).fit([train[n] for n in first], sample_weight=weights[first])
    wanted = scorers("upos")["upos"](model, [train[n] for n in second], None, weights[second])
    with config_context(enable_metadata_routing=routing):
        tagger = clone(model).set_fit_request(sample_weight=True) if routing else clone(model)
        search = GridSearchCV(tagger, {}, scoring=scoring, refit=False, cv=[(first, second)])
        results = search.fit(train, sample_weight=weights).cv_results_
    assert results.get("mean_test_upos", results.get("mean_test_score")) == [wanted]


def test_weights_are_routed_through_a_pipeline(train):
    weights = np.arange(len(train)) % 2
    with config_context(enable_metadata_routing=True):
        steps = (Segmenter(**SMALL), Tagger(**SMALL))
        pipeline = make_pipeline(*(step.set_fit_request(sample_weight=True) for step in steps))
        pipeline[-1].set_score_request(sample_weight=True)
        score = pipeline.fit(train, sample_weight=weights).score(train, sample_weight=weights)
    assert score == clone(pipeline).fit(train[1::2]).score(train[1::2])


def test_frozen_steps(small_analyzer, train, dev, tmp_path, command):
    before = small_analyzer.predict(dev)
    model = make_pipeline(FrozenEstimator(small_analyzer[:2]), MSTParser(**SMALL))
    assert [task_of(step).reads_text for step in steps_of(model)] == [True, False, False]
    assert task_of(FrozenEstimator(small_analyzer)).metrics == ("las",)
    assert 0.2 < model.fit(dev).score(train) < 1
    assert small_analyzer.predict(dev) == before
    jufa.save(model, tmp_path / "frozen.jufa")
    loaded = jufa.load(tmp_path / "frozen.jufa")
    assert clone(loaded).fit(dev).predict(train) == loaded.predict(train) == model.predict(train)
    status, parsed, _ = command("parse", "-m", tmp_path / "frozen.jufa", "--to", "conllu", "我来了")
    assert (status, parsed) == (0, format_conllu(model.predict(["我来了"])[0], 1, 1))
    assert explain_tag(model, "我来了", 0).margin == explain_tag(small_analyzer, "我来了", 0).margin


@pytest.mark.parametrize("vectorizer", [WordVectorizer, ArcVectorizer])
def test_set_output_and_feature_names(dev, vectorizer):
    templates = {"tags": "this.upos" if vectorizer is WordVectorizer else "head.upos + dep.upos"}
    steps = (Tagger(cv=2, **SMALL), MSTParser(**SMALL), vectorizer(templates=templates))
    plain = make_pipeline(*steps).fit(dev)
    tabled = clone(plain).set_output(transform="pandas").fit(dev)
    table = tabled.transform(dev)
    assert list(table) == list(tabled.get_feature_names_out()) == plain[-1].names_
    assert (table.to_numpy() == plain.transform(dev).toarray()).all()
    with config_context(transform_output="pandas"):
        model = make_pipeline(clone(plain[-1]), RidgeClassifier())
        model.fit(pd.Series(dev), np.arange(len(dev)) % 2)
        assert list(model[-1].feature_names_in_) == model[0].names_


def test_terms_and_noun_features_as_tables(dev):
    documents = pd.Series(dev[:2], index=["a", "b"])
    table = clone(TermExtractor().set_output(transform="pandas")).fit_transform(documents)
    assert table["terms"].to_dict() == dict(zip("ab", TermExtractor().transform(dev), strict=False))
    with config_context(transform_output="pandas"):
        terms = make_pipeline(TermExtractor(), TfidfVectorizer())
        assert terms.fit_transform(dev).shape == (len(dev), len(terms.get_feature_names_out()))
    pairs = pd.DataFrame({"n2": ["萝卜"], "n1": ["木头"]}, index=["a"])
    features = N1N2Features().set_output(transform="pandas")
    table = features.fit_transform(pairs)
    assert list(table) == list(features.get_feature_names_out())
    assert table.loc["a"].tolist() == N1N2Features().transform([("木头", "萝卜")])[0].tolist()


def test_comments_and_misc_pass_a_segmenter(small_analyzer):
    misc = ["Kind=a", "SpaceAfter=No|Kind=b", "Kind=c", "Kind=d|SpaceAfter=No"]
    given = Sentence("我 喜欢猫", ["我", "喜", "欢", "猫"], misc=misc, comments=["# sent_id = s9"])
    [found] = small_analyzer.predict([given])
    assert found.words == small_analyzer.predict([given.text])[0].words == ("我", "喜欢", "猫")
    assert found.misc == ("Kind=a", "SpaceAfter=No", "Kind=d|SpaceAfter=No")
    assert found.comments == given.comments
    assert format_conllu(found).startswith("# sent_id = s9\n# text = 我 喜欢猫\n")


def test_an_oracle_in_misc_reaches_the_parser(small_analyzer, train, dev):
    def told(trees):
        return [tree.replace(misc=[f"R={name}" for name in tree.relations]) for tree in trees]

    templates = MSTParser.default_templates.without("labels").add("oracle", "label: dep.misc.R")
    steps = [FrozenEstimator(small_analyzer[:2]), MSTParser(templates=templates, **SMALL)]
    model = make_pipeline(*steps).fit(told(train))
    assert model.score(told(dev)) > model.score(dev) + 0.2
