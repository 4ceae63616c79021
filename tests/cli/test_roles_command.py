import json

import pytest

import jufa
from jufa.cli import run
from jufa.data import Sentence, read_frames, write_frames
from jufa.estimators import RoleLabeler
from jufa.estimators.roles.predicates import find_predicates
from jufa.experiments.datasets.roles import load_roles, load_roles_check
from jufa.experiments.datasets.tree_roles import roles_from_tree
from jufa.experiments.papers import roles as paper


@pytest.fixture
def roles(capsys):
    def call(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            run(["roles", *map(str, arguments)])
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed.err if status else printed.out

    return call


def tree(text):
    words, upos, heads, relations = zip(*(word.split("/") for word in text.split()), strict=True)
    return Sentence(words=words, upos=upos, heads=list(map(int, heads)), relations=relations)


def test_agent_and_patient_in_each_voice(roles):
    output = roles("她打开了窗户。她把窗户打开了。\n窗戶被她打開了。", "--to", "jsonl")
    records = list(map(json.loads, output.splitlines()))
    assert [record["line"] for record in records] == [1, 1, 2]
    found = [{r["name"]: r["text"] for r in record["frames"][0]["roles"]} for record in records]
    assert found == [{"A0": "她", "A1": patient} for patient in ("窗户", "窗户", "窗戶")]


def test_the_table_shows_every_sentence_and_no_control_character(roles):
    lines = roles("--from", "words", "我 喝 茶\n\x1b").splitlines()
    assert lines[:2] == ["我 喝 茶", "  喝"]
    assert [line.split()[1::2] for line in lines[2:4]] == [["agent", "我"], ["patient", "茶"]]
    assert lines[5:7] == ["\ufffd", "  (no roles found)"]
    assert roles("") == ""


def test_a_users_model_names_the_frame(roles, frames, samples, tmp_path):
    jufa.save(RoleLabeler(hash_bits=16).fit(frames), model := tmp_path / "mine.jufa")
    given = ["-m", model, "--from", "conllu", "-i", samples / "frames.conllu"]
    roles(*given, "--to", "conllu", "-o", tmp_path / "out.conllu")
    assert read_frames(tmp_path / "out.conllu") == frames
    assert "which would be lost" in roles("我来", "-m", model, "-o", model, status=1)
    assert "does not label roles" in roles("我来", "-m", "analyzer", status=1)


def test_the_bundled_labeler_ignores_a_frames_name(frames):
    labeler = jufa.load("srl")
    named, bare = labeler.predict([frames[0], frames[0].replace(name=None)])
    assert [vars(role) for role in named.roles] == [vars(role) for role in bare.roles] != []
    assert labeler.analyze(["", []]) == [[], []]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "她/PRON/4/nsubj 把/ADP/3/case 书/NOUN/4/obl:patient 送/VERB/0/root 给/VERB/4/mark "
            "我/PRON/4/obj",
            ["[她 A0]把[书 A1]【送】给[我 A2]"],
        ),
        (
            "鱼/NOUN/5/nsubj:pass 没/ADV/5/advmod 被/AUX/5/aux:pass 猫/NOUN/5/nsubj 吃/VERB/0/root",
            ["[鱼 A1][没 AM-NEG]被[猫 A0]【吃】"],
        ),
        (
            "这/PRON/6/nsubj 是/AUX/6/cop 他/PRON/4/nsubj 写/VERB/6/acl:relcl 的/SCONJ/4/mark:rel "
            "信/NOUN/0/root",
            ["[这 A1]【是】[他写的信 A2]", "这是[他 A0]【写】的[信 A1]"],
        ),
    ],
)
def test_predicates_and_roles_of_gold_trees(text, wanted):
    sentence = tree(text)
    assert [str(roles_from_tree(sentence, word)) for word in find_predicates(sentence)] == wanted


def test_the_check_sentences_are_not_trained_on():
    check, train = load_roles_check(), load_roles()
    assert len({marked.text for marked in check} - {marked.text for marked in train}) == 100
    assert all(m.target[1] and not set(m.text) & set("[]【】 ") for m in check + train)


def test_the_papers_experiment_runs(frames, tmp_path, capsys):
    pytest.importorskip("matplotlib")
    (tmp_path / "cfn").mkdir()
    write_frames(frames[::3], tmp_path / "cfn" / "dev.bes.conllu")
    paper.main(tmp_path, only="paper", least=5, plots=tmp_path)
    output = capsys.readouterr().out
    assert "10 targets of 1 frames" in output
    assert "Child relations help most" in output
    assert len(list(tmp_path.glob("roles-by-length-*.svg"))) == 2
