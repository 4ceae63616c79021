import copy
import random

import pytest
from sklearn.exceptions import NotFittedError

import jufa
from jufa.data import Frame, InputError, Sentence
from jufa.estimators import RoleLabeler, evaluate
from jufa.experiments.study.ablation import Ablation

LTP = {"nsubj": "SBV", "obj": "VOB", "root": "HED", "punct": "WP", "obl:patient": "POB"}


def with_ltp_tree(frame):
    relations = [LTP.get(relation, "ADV") for relation in frame.sentence.relations]
    return frame.replace(sentence=frame.sentence.replace(relations=relations, upos=None))


def confidences(frames):
    return [role.confidence for frame in frames for role in frame.roles]


def test_learns_and_never_reads_the_roles(labeler, frames):
    assert labeler.score(frames[:24]) > 0.97
    assert labeler.score(frames[24:]) > 0.8
    found, blind = labeler.predict(frames), labeler.predict([f.replace(roles=None) for f in frames])
    assert (found, confidences(found)) == (blind, confidences(blind))
    assert found[5:6] == labeler.predict(frames[5:6])
    assert all(0 < confidence <= 1 for confidence in confidences(found))


def test_an_unseen_frame_backs_off(labeler, frames):
    (found,) = labeler.predict([frames[0].replace(name="未见")])
    assert found.name == "未见"
    assert [(role.start, role.end) for role in found.roles] == [(0, 1), (3, 4)]


def test_identifies_the_frame(labeler, frames):
    found = labeler.predict([frame.replace(name=None) for frame in frames[24:]])
    assert found == labeler.predict(frames[24:])


def test_only_the_inventorys_roles_are_used(labeler, frames, samples):
    limited = copy.copy(labeler).set_params(
        inventory={"购买": ["商品"], "摄取": [], "他": ["时间"]}
    )
    used = {(frame.name, role.name) for frame in limited.predict(frames) for role in frame.roles}
    assert {("购买", "商品"), ("制作", "时间")} <= used
    assert used <= {("购买", "商品"), ("制作", "时间"), ("制作", "商品")}
    assert limited.set_params(inventory=samples / "frame_info.json").score(frames[:24]) > 0.97
    with pytest.raises(InputError, match="none of the model's roles"):
        limited.set_params(inventory={"Buy": ["Buyer"]}).predict(frames)


def test_any_tree_gives_well_formed_roles(labeler, frames):
    """`Frame` itself refuses spans that overlap."""
    generator, tokens = random.Random(0), [(f.sentence, w) for f in frames for w in range(5)]
    odd = []
    for count in [1, 1, 2, 700, *range(3, 40)]:
        drawn = generator.choices(tokens, k=count)
        layers = ("words", "upos", "xpos", "relations")
        sentence = Sentence(
            heads=[generator.randint(max(word - 3, 0), word) for word in range(count)],
            **{layer: [getattr(s, layer)[word] for s, word in drawn] for layer in layers},
        )
        odd.append(Frame(sentence, generator.randrange(count), "购买"))
    found = labeler.predict(odd)
    assert [(f.sentence, f.target) for f in found] == [(f.sentence, f.target) for f in odd]
    assert len(confidences(found)) > 20
    assert labeler.predict(odd[:1])[0].roles == ()
    assert labeler.predict([]) == []


def test_a_target_far_into_a_long_sentence(labeler, frames):
    one, copies = frames[0].sentence, 60
    layers = {name: getattr(one, name) * copies for name in ("words", "upos", "xpos", "relations")}
    heads = [head and head + 5 * number for number in range(copies) for head in one.heads]
    (found,) = labeler.predict([Frame(Sentence(heads=heads, **layers), 251, "购买")])
    assert (253, 254, "商品") in [(role.start, role.end, role.name) for role in found.roles]


def test_a_saved_labeler_predicts_the_same(labeler, frames, samples, tmp_path):
    inventory = tmp_path / "frame_info.json"
    inventory.write_bytes((samples / "frame_info.json").read_bytes())
    labeler = copy.copy(labeler).set_params(inventory=inventory)
    asked = [*frames, frames[0].replace(name=None), frames[0].replace(name="未见")]
    before = labeler.predict(asked)
    jufa.save(labeler, tmp_path / "角色.jufa")
    inventory.unlink()
    after = jufa.load(tmp_path / "角色.jufa").predict(asked)
    assert (before, confidences(before)) == (after, confidences(after))


@pytest.mark.parametrize("structure", ["chain", "tree"])
def test_a_frame_that_never_has_roles(frames, structure):
    empty = Frame(frames[0].sentence, 1, "空", [])
    labeler = RoleLabeler(structure=structure, per_frame=True, templates="T1", hash_bits=12)
    assert labeler.fit([*frames[:3], empty]).predict([empty]) == [empty]


def test_words_without_a_tree_are_parsed_and_kept(frames):
    labeler = RoleLabeler(hash_bits=14).fit(frames)
    words = ("他 们", "买", "了", "一本书", "。")
    (found,) = labeler.predict([Frame(words, 1, "购买")])
    assert found.sentence.words == words
    assert found.sentence.heads.count(0) == 1
    assert "nsubj" in labeler.predict([with_ltp_tree(frames[0])])[0].sentence.relations


def test_trees_from_ltp(frames):
    gold = list(map(with_ltp_tree, frames))
    labeler = RoleLabeler(hash_bits=16).fit(gold[:24])
    assert labeler.score(gold[24:]) > 0.8
    assert labeler.predict(gold)[0].sentence.relations == gold[0].sentence.relations
    with pytest.raises(InputError, match="Sample 1 lacks a tree like the training trees"):
        labeler.predict([gold[0], frames[0]])


def test_gold_in_y_and_sample_weights(frames):
    blank = [frame.replace(roles=None, name=None) for frame in frames]
    weights = [frame.name != "购买" for frame in frames]
    labeler = RoleLabeler(hash_bits=14).fit(blank, frames, sample_weight=weights)
    assert {frame.name for frame in labeler.predict(blank)} == {"摄取", "制作"}


def test_bad_input(frames):
    with pytest.raises(NotFittedError):
        RoleLabeler().predict(frames)
    for params, X, y, message in [
        ({}, [], None, "no samples"),
        ({}, ["我买书"], None, "Sample 0 of X must be a Frame.*analyze"),
        ({}, [frames[0], frames[1].replace(roles=None)], None, "Sample 1 has no gold roles"),
        ({}, [frames[0].replace(roles=[])], None, "no role"),
        ({}, frames[:2], frames[1:3], "Sample 0 has different words"),
        ({"templates": "T25"}, frames, None, "Unknown set of templates"),
        ({"templates": {"g": ["this.paht"]}}, frames, None, "Did you mean 'path'"),
        ({"templates": {"g": ["frame: target.frame"]}}, frames, None, "reads the frame"),
        ({"per_frame": True}, frames, None, "needs structure"),
        ({"threshold": 0}, frames, None, "threshold must be"),
        ({"inventory": ["A0"]}, frames, None, "inventory must be"),
    ]:
        with pytest.raises(InputError, match=message):
            RoleLabeler(**params).fit(X, y)


def test_metrics():
    gold = Frame(list("甲乙丙丁戊"), 2, roles=[(0, 1, "A"), (1, 2, "B"), (3, 5, "C")])
    found = gold.replace(roles=[(0, 1, "A"), (3, 5, "B")])
    wanted = {"roles": 0.4, "roles_precision": 0.5, "roles_recall": 1 / 3, "role_spans": 0.8}
    assert evaluate([gold], [found], *wanted) == pytest.approx(wanted)
    with pytest.raises(InputError, match="another target"):
        evaluate([gold], [Frame(gold.sentence, 0)], "roles")


def test_a_colon_in_a_template_is_no_prefix():
    labeler = RoleLabeler(templates={"mine": 'count(word=":", target, this)'})
    completed = labeler._complete(labeler.check_templates())
    assert list(completed) == ["mine", "default_role", "default_frame"]


def test_an_ablation_brings_no_default_back():
    systems, _ = Ablation(RoleLabeler(), "templates", "group", None, ()).plan("add-one")
    base, path = (
        set(systems[name]._complete(systems[name].check_templates()).flat())
        for name in ("base", "with path")
    )
    assert base == {"bias", "role: bias", "frame: bias"}
    assert path == {*RoleLabeler.default_templates["path"], "frame: bias"}
