import json

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from jufa.data import InputError, Sentence, from_dataframe, from_spacy, to_dataframe, to_spacy
from jufa.features import TermExtractor

TEXTS = ["她把窗户打开了。", "型号 X5 很好"]


def test_dataframe_round_trip(analyzer):
    sentences = [*analyzer.predict(TEXTS), Sentence(words=["只有", "词"])]
    table = to_dataframe(sentences)
    assert table.loc[2, ["word", "head", "start", "end"]].tolist() == ["窗户", 4, 2, 4]
    assert from_dataframe(table) == from_dataframe(table.astype({"head": float})) == sentences
    assert from_dataframe(table[::-1]) == sentences[::-1]
    with pytest.raises(InputError, match="Sentence 0.*rows missing"):
        from_dataframe(table.drop(index=1))


def test_spacy_round_trip(analyzer):
    pytest.importorskip("spacy")
    sentences = analyzer.predict(TEXTS)
    doc = to_spacy(sentences)
    assert doc.text == "".join(TEXTS)
    assert (doc[2].head.text, doc[3].dep_, doc[3].pos_) == ("打开", "ROOT", "VERB")
    assert from_spacy(doc) == sentences
    assert from_spacy(to_spacy([[("我", "r")]])) == [Sentence("我", ["我"], xpos=["r"])]


def test_json_lines(command, analyzer):
    records = list(
        map(json.loads, command("parse", "\n".join(TEXTS), "--to", "jsonl")[1].splitlines())
    )
    assert [record.pop("line") for record in records] == [1, 2]
    assert [Sentence(**record) for record in records] == analyzer.predict(TEXTS)


def test_terms_survive_the_vectorizers_defaults(analyzer):
    pipeline = make_pipeline(TermExtractor(analyzer, terms="both"), TfidfVectorizer())
    terms = set(pipeline.fit(["她把窗戶打開了。我喝茶。"])[-1].get_feature_names_out())
    assert {"她_", "窗户", "打开_obl_patient_窗户", "喝_obj_茶"} <= terms
    assert not any("punct" in term for term in terms)


def test_triples_tell_who_did_what(analyzer):
    texts = [
        f"{a}{time}帮助了{b}。" for time in ("", "昨天", "也", "又") for a, b in ("我他", "他我")
    ]
    for terms, expected in (("triples", 1), ("words", 0.5)):
        model = make_pipeline(
            TermExtractor(analyzer, terms=terms), TfidfVectorizer(), LogisticRegression()
        )
        assert cross_val_score(model, texts, [0, 1] * 4, cv=2).mean() == expected
