import random

import pytest

import jufa
from jufa.data import Chunk, ChunkedPair, InputError, Sentence, read_brat, write_brat
from jufa.estimators import ChunkPointer, evaluate
from jufa.estimators.neural.pointer.features import match_features, tree_features
from jufa.experiments.papers.pointer import DifferingCharacters

torch = pytest.importorskip("torch")

STEMS, BRANCHES = "甲乙丙丁戊己庚辛", "子丑寅卯辰巳午未"


def chunk(premise, hypothesis, type="省略修饰语"):
    return Chunk(None, type, premise, hypothesis)


def copies(count, seed, alphabet=STEMS):
    """The hypothesis is one character of the premise, written in the `alphabet`."""
    chance = random.Random(seed)
    pairs = []
    for _ in range(count):
        premise = "".join(chance.sample(STEMS, 5))
        at = chance.randrange(5)
        hypothesis = alphabet[STEMS.index(premise[at])]
        pairs.append(ChunkedPair(premise, hypothesis, (chunk((at, at + 1), (0, 1)),)))
    return pairs


def test_attention_learns_to_compare_unseen_pairs():
    pointer = ChunkPointer(epochs=12).fit(copies(600, 0, BRANCHES))
    assert pointer.score(copies(100, 1, BRANCHES)) > 0.95


def test_shared_characters_are_found_without_attention():
    pointer = ChunkPointer(attention=False, epochs=6).fit(copies(300, 0))
    assert pointer.score(copies(100, 1)) > 0.95


def test_match_features_tell_a_shared_unit_from_a_shared_bigram():
    found = match_features([*"她喝热茶"], [*"她喝茶"])["shared"]
    assert found == ["True True True", "True True False", "False False False", "True False True"]


def test_tree_features_name_the_largest_phrase_at_each_boundary():
    tree = Sentence(
        "她喜欢热茶",
        words=["她", "喜欢", "热", "茶"],
        xpos=["PRP", "VV", "JJ", "NN"],
        heads=[2, 0, 4, 2],
        relations=["nsubj", "root", "amod", "obj"],
        offsets=[(0, 1), (1, 3), (3, 4), (4, 5)],
    )
    found = tree_features(tree, [(start, start + 1) for start in range(5)])
    assert found["opens"] == ["root", "_", "_", "obj", "_"]
    assert found["closes"] == ["nsubj", "_", "_", "amod", "root"]
    assert found["in_word"][1:3] == ["VV True False", "VV False True"]
    assert found["in_tree"] == ["1 True", "0 False", "0 False", "2 False", "1 False"]


def test_a_chunk_never_ends_before_it_starts():
    from jufa.estimators.neural.pointer.network import best_boundaries

    premise = [[0.3, 0.1, 0.6], [0.1, 0.8, 0.1]]  # the likeliest start is after the likeliest end
    hypothesis = [[0.1, 0.9, 0.0], [0.6, 0.4, 0.0]]  # the third unit is padding
    assert best_boundaries(torch.tensor([premise + hypothesis]).log()).tolist() == [[0, 1, 1, 1]]


def test_a_pretrained_encoder_reads_a_pair_as_bert_does(encoder):
    from transformers import AutoTokenizer

    from jufa.estimators.neural.encoders import load_pretrained

    texts = ["他的书", "我的", "他", "的书"]
    reader = load_pretrained(str(encoder))[1].eval()
    found = reader([list(text) for text in texts], paired=True)
    inputs = AutoTokenizer.from_pretrained(encoder)(*texts[:2], return_tensors="pt")
    wanted = reader.model(**inputs).last_hidden_state[0, [1, 2, 3, 5, 6]]
    assert len(found) == 8
    assert torch.allclose(found[:5], wanted, atol=1e-5)


@pytest.mark.parametrize("attention", [False, True])
def test_a_pretrained_encoder_learns_pairs_longer_than_its_window(encoder, attention, tmp_path):
    gold = [ChunkedPair("他的书" * 9 + "很新", "我的书很旧", (chunk((27, 29), (3, 5)),))]
    pointer = ChunkPointer(attention=attention, encoder=encoder, epochs=30).fit(gold)
    jufa.save(pointer, tmp_path / "m.jufa")
    assert jufa.load(tmp_path / "m.jufa").predict(gold) == [list(gold[0].chunks)]


@pytest.mark.parametrize("attention", [False, True])
def test_spans_count_characters_and_types_are_learned(attention):
    gold = [
        ChunkedPair(" 她买了 iPhone 15 手机", "她买了手机", (chunk((5, 17), (3, 5)),)),
        ChunkedPair("门被😀她关了", "她关了门", (chunk((0, 6), (0, 4), "语序变化"),)),
        ChunkedPair("没有", "语块"),
    ]
    pointer = ChunkPointer(attention=attention, epochs=60).fit(gold)
    assert pointer.predict(gold[:2]) == [list(pair.chunks) for pair in gold[:2]]
    assert pointer.predict([]) == []


def test_each_boundary_is_scored_against_the_nearest_gold_chunk():
    gold = [[chunk((0, 2), (0, 1)), chunk((4, 6), (2, 3))], [], [chunk((0, 1), (0, 1))]]
    found = [[chunk((3, 6), (2, 3))], [chunk((0, 1), (0, 1))], []]
    scores = evaluate(gold, found, "boundaries", "premise_start", "hypothesis_end")
    assert scores == {"boundaries": 3 / 8, "premise_start": 0, "hypothesis_end": 0.5}


def test_the_baseline_marks_what_differs():
    found = DifferingCharacters().predict([("她喝热茶。", "她喝茶。")])
    assert found == [[chunk((2, 3), (0, 3))]]


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([("甲", "乙")], None, "needs chunks"),
        ([("甲", "乙")], ["entailment"], "Row 0 must be a list of chunks"),
        ([("甲", "乙")], [[]], "no chunks"),
        ([("甲", "乙")], [[chunk((0, 2), (0, 1))]], r"Row 0: the span \(0, 2\)"),
        ([("甲" * 1001, "乙")], [[chunk((0, 1), (0, 1))]], "Row 0 .* limit of 1,000"),
    ],
    ids=range(5),
)
def test_bad_gold_is_named(X, y, cause):
    with pytest.raises(InputError, match=cause):
        ChunkPointer().fit(X, y)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"features": {"colour": ["red"]}}, "unknown feature"), ({"joint": True}, "no joint encoder")],
)
def test_a_description_that_cannot_run_is_refused(change, cause, tmp_path):
    pointer = ChunkPointer(epochs=1).fit(copies(4, 0))
    pointer.description_ |= change
    with pytest.raises(InputError, match=cause):
        jufa.save(pointer, tmp_path / "m.jufa")


def test_an_ensemble_averages_the_networks_that_each_encoder_gives_alone(encoder, tmp_path):
    from jufa.estimators.neural.extra import cached_network
    from jufa.estimators.neural.pointer.network import build_network
    from jufa.estimators.neural.pointer.texts import read_pairs

    def scores(pointer):
        return cached_network(pointer, build_network)(read_pairs([("甲乙丙", "丁戊己")])[0])[0]

    gold, encoders = copies(20, 0), [encoder, "bilstm"]
    first, second = (ChunkPointer(encoder=name, epochs=2).fit(gold) for name in encoders)
    jufa.save(ChunkPointer(encoder=encoders, epochs=2).fit(gold), tmp_path / "m.jufa")
    ensemble = jufa.load(tmp_path / "m.jufa")
    assert torch.allclose(scores(ensemble), (scores(first) + scores(second)) / 2)
    assert len(ensemble.set_params(precision="int8").predict(gold)) == 20


def test_each_member_of_a_stored_ensemble_is_checked(encoder, tmp_path):
    pointer = ChunkPointer(encoder=["bilstm", encoder], epochs=1).fit(copies(4, 0))
    pointer.description_["members"][1]["encoder"]["config"]["attn_implementation"] = "a/kernel"
    with pytest.raises(InputError, match="names code"):
        jufa.save(pointer, tmp_path / "m.jufa")


@pytest.mark.parametrize(
    ("names", "cause"), [([], "a list of them"), (3, "a list of them"), (["bilstm"] * 2, "twice")]
)
def test_a_bad_list_of_encoders_is_named(names, cause):
    with pytest.raises(InputError, match=cause):
        ChunkPointer(encoder=names).fit(copies(4, 0))


def test_the_commands_go_from_brat_to_brat(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_brat(copies(10, 0), "gold.ann")
    assert command("train", "gold.ann", "-e", "pointer", "-p", "epochs=1", "-o", "m.jufa")[0] == 0
    status, _, scores = command("chunk", "-m", "m.jufa", "-i", "gold.ann", "-o", "found.ann")
    assert (status, scores.split()[0].lower()) == (0, "boundaries")
    wanted = jufa.load("m.jufa").predict(copies(10, 0))
    assert [list(pair.chunks) for pair in read_brat("found.ann")] == wanted
    table = command("chunk", "-m", "m.jufa", "-i", "gold.ann")[1]
    assert table.splitlines()[0] == "premise\thypothesis\tchunks"
