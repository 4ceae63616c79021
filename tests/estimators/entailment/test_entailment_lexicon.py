"""The model-labelled classes of words."""

import csv
import re
from collections import Counter
from pathlib import Path

import pytest

from jufa.data.text.folding import fold
from jufa.estimators.entailment import lexicon


@pytest.fixture(scope="module")
def rows():
    text = Path(lexicon.__file__).with_name("lexicon.model-labelled.tsv").read_text("utf-8")
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def test_every_class_is_defined(rows):
    used = {name for row in rows for name in row["classes"].split()}
    assert used - set(re.findall("[a-z]+", lexicon.__doc__)) == set()


def test_each_word_stands_once_and_as_the_rules_spell_it(rows):
    entries = Counter((row["part"], word) for row in rows for word in row["words"].split())
    assert [entry for entry, count in entries.items() if count > 1] == []
    assert [word for _, word in entries if fold(word) != word] == []


def test_a_verb_has_one_aspect_and_another_word_one_class(rows):
    for row in rows:
        names = set(row["classes"].split())
        assert len(names & {"event", "act", "state"} if row["part"] == "verb" else names) == 1


def test_a_word_that_is_not_listed_has_the_classes_of_its_parts():
    assert {"event", "existential"} <= lexicon.verb("钓到")
    assert "act" in lexicon.verb("钓") and "event" not in lexicon.verb("钓")
    assert lexicon.noun("园艺技术员") == "actor"


def test_a_result_that_leaves_nothing_licenses_nothing():
    assert "existential" in lexicon.verb("钓") and "existential" not in lexicon.verb("钓光")
