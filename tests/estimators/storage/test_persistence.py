import json
import zipfile

import pytest
from sklearn.linear_model import Perceptron
from sklearn.pipeline import make_pipeline

import jufa
from jufa.data import InputError, read_conllu
from jufa.estimators import C45Forest, Segmenter, Tagger
from jufa.estimators.storage.archive import write_archive
from jufa.estimators.storage.persistence import BUNDLED_FOLDER
from jufa.features import N1N2Features


@pytest.fixture
def saved(train, tmp_path):
    jufa.save(Segmenter(hash_bits=8).fit(train), tmp_path / "model")
    return tmp_path / "model"


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, change(content) if name == member else content)


def test_a_pipeline_round_trips(small_analyzer, dev, tmp_path):
    jufa.save(small_analyzer, tmp_path / "a")
    jufa.save(jufa.load(tmp_path / "a"), tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert jufa.load(tmp_path / "b").predict(dev) == small_analyzer.predict(dev)


def test_damage_is_refused_or_harmless(saved, mutations):
    content, table = saved.read_bytes(), jufa.load(saved).weights_.table
    refused = 0
    for damaged in [b"", content[:-30], *mutations(content)]:
        saved.write_bytes(damaged)
        try:
            assert (jufa.load(saved).weights_.table == table).all()
        except InputError:
            refused += 1
    assert refused > 100


def test_an_altered_model_is_refused(saved):
    rewrite(saved, "arrays/0", lambda content: content[::-1])
    with pytest.raises(InputError, match="checksum"):
        jufa.load(saved)


def test_a_newer_format_is_refused(saved):
    rewrite(saved, "header.json", lambda content: json.dumps(json.loads(content) | {"version": 99}))
    with pytest.raises(InputError, match="Upgrade jufa"):
        jufa.load(saved)


@pytest.mark.parametrize("name", ["evaluate", "Scorer", "os.system"])
def test_a_file_can_name_only_estimators(tmp_path, name):
    write_archive(tmp_path / "model", {"object": {"estimator": [name, {}, {}]}}, [])
    with pytest.raises(InputError, match="unknown estimator"):
        jufa.load(tmp_path / "model")


def test_mappings_and_dictionaries_are_saved_but_code_is_not(train, dev, tmp_path):
    (tmp_path / "words").write_text("我 NOUN", "utf-8")
    templates = Tagger.default_templates.add("mine", "this.mine")
    tagger = Tagger(hash_bits=14, dictionary=tmp_path / "words")
    tagger.set_params(templates=templates.with_attribute("mine", {"你": 1})).fit(train)
    expected = tagger.predict(dev)
    jufa.save(tagger, tmp_path / "model")
    (tmp_path / "words").unlink()
    assert jufa.load(tmp_path / "model").predict(dev) == expected
    tagger.set_params(dictionary=None, templates=templates.with_attribute("mine", len)).fit(train)
    for model, cause in ((tagger, "it is a function"), (Perceptron(), "jufa's own")):
        with pytest.raises(InputError, match=cause):
            jufa.save(model, tmp_path / "model")
    assert jufa.load(tmp_path / "model").predict(dev) == expected


def test_bundled_models_fit_their_budget():
    assert 0 < sum(path.stat().st_size for path in BUNDLED_FOLDER.glob("*.jufa")) <= 45_000_000


def test_a_pipeline_with_a_transformer_is_saved(tmp_path):
    pairs, labels = [("木头", "桌子"), ("爸爸", "妈妈")] * 4, ["定中", "并列"] * 4
    jufa.save(make_pipeline(N1N2Features(), C45Forest()).fit(pairs, labels), tmp_path / "model")
    assert jufa.load(tmp_path / "model").predict(pairs).tolist() == labels


def test_format_1_opens_and_gives_the_same_trees(samples):
    expected = read_conllu(samples / "format-1.conllu")
    found = jufa.load(samples / "format-1.jufa").predict([s.text for s in expected])
    assert found == [sentence.without("comments", "misc") for sentence in expected]
