"""The chunker from raw text, with the bundled analyzer."""

import pickle
import random

import numpy as np
import opencc
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

import jufa
from jufa.data import Chunk, InputError, Sentence, convert
from jufa.data.limits import MAX_PAIR_LENGTH
from jufa.estimators import EntailmentChunker, evaluate
from jufa.experiments.datasets.entailment import load_entailment
from jufa.experiments.papers import entailment as paper

# The paper's examples that syntax settles, each with a rule that it needs.
FOUND = {
    "T1": ("一群人在蓝色卡车旁边拍摄电影。", "一群人在拍摄电影。", "modifier"),
    "T2": ("一群人在蓝色卡车旁边拍摄电影。", "一群人在蓝色卡车旁边。", "place"),
    "T3": ("三个女人和一个小女孩在和小狗玩。", "与小狗玩耍的女人们。", "constituent"),
    "T5": ("一个穿着黄色毛衣的年轻人看着那张上面摆着各种花的桌子。", "这里有个人。", "head"),
    "T6": (
        "一个穿着黑色裤子没穿衬衫的男孩儿正在玩一个白色的气球。",
        "男孩穿着黑色裤子。",
        "constituent",
    ),
    "T8": ("小男孩在哭，因为他被雪球击中了。", "小男孩在哭。", "clause"),
    "T10": ("一群人划独木舟穿过热带雨林。", "一群人正在划独木舟。", "coordination"),
    "T11": ("一个男人在晴天晾衣服。", "男人晾晒衣服。", "modifier"),
    "T13": ("穿着红色连帽衫的男孩走在人行道上。", "男孩穿着红色衣服。", "category"),
    "S1 S2": ("大象正被一个男人骑着。", "人在骑大象。", "bei"),
    "S5 S6": ("坐在滑板上在乡间滑行。", "坐在滑板上。", "coordination"),
    "S7 S8": ("一个亚裔小女孩儿。", "一个小女孩儿。", "modifier"),
    "S9 S10": ("一个穿着比基尼的女人和一个打扮正常的男人。", "男人和女人。", "head"),
}
# Those that need word or world knowledge, each with a hypothesis that does not.
NOT_FOUND = {
    "T4": (
        "一家人正走在一些很大的独立的几何雕塑下面。",
        "人们在一些非常大的雕塑下行走。",
        "一家人在雕塑下行走。",
    ),
    "T7": (
        "男人和女人在海滩上漫步，身后是绚丽的晚霞。",
        "一个男人和一个女人在海滩上散步。",
        "一个男人和一个女人在海滩上漫步。",
    ),
    "T9": ("年长的白人女子在她的厨房做蛋糕。", "一位老太太在厨房里。", "一位女子在厨房里。"),
    "T12": (
        "穿着黑色衬衫的吧台服务员用一台大机器做咖啡。",
        "吧台侍者在做咖啡。",
        "吧台服务员在做咖啡。",
    ),
    "S3 S4": ("走过街道，把它打扫干净。", "清扫街道。", "走过街道。"),
}
PAIRS = [("小偷被警察抓住了。", "警察抓住了小偷。"), ("他没买新车。", "他没买车。")]
LABELS = ["entailment", "unknown"]


@pytest.mark.parametrize("name", FOUND)
def test_the_papers_examples(name):
    *pair, rule = FOUND[name]
    assert rule in [chunk.rule for chunk in EntailmentChunker().chunks([pair])[0]]


@pytest.mark.parametrize("name", NOT_FOUND)
def test_the_papers_examples_that_need_knowledge(name):
    premise, *hypotheses = NOT_FOUND[name]
    X = [(premise, hypothesis) for hypothesis in hypotheses]
    assert EntailmentChunker().predict(X).tolist() == ["unknown", "entailment"]


def test_the_tuning_pairs_keep_their_scores():
    pairs = load_entailment("tune")
    answers = EntailmentChunker().explain([(pair.premise, pair.hypothesis) for pair in pairs])
    labels = [pair.label for pair in pairs], [answer.label for answer in answers]
    scores = evaluate(*labels, "entailment_precision", "entailment_recall")
    scores |= evaluate([p.chunks for p in pairs], [a.chunks for a in answers], "chunk_recall")
    assert scores["entailment_precision"] >= 0.97 and min(scores.values()) >= 0.85


def test_the_script_never_changes_an_answer():
    rng = random.Random(0)
    pairs = [(pair.premise, pair.hypothesis) for pair in rng.sample(load_entailment("tune"), 120)]
    pairs += [("他仅买了红色的车。", "他仅买了车。"), ("她戴着红帽子。", "她戴帽子。")]
    pairs += [("他了解这里的情况。", "他了解情况。"), ("他后来买了什么？", "他买了什么？")]
    simple, *others = (opencc.OpenCC(name).convert for name in ("t2s", "s2t", "s2tw", "s2hk"))

    def mixed(text):
        return "".join(
            map(rng.choice, zip(*(convert(text) for convert in others), text, strict=True))
        )

    pairs = [(simple(premise), simple(hypothesis)) for premise, hypothesis in pairs]
    expected = EntailmentChunker().chunks(pairs)
    assert 40 < sum(map(bool, expected)) < 110
    for first, second in ((others[1], others[1]), (others[0], simple), (mixed, mixed)):
        assert EntailmentChunker().chunks([(first(p), second(h)) for p, h in pairs]) == expected


def test_a_missing_full_stop_changes_no_answer():
    pairs = [(pair.premise, pair.hypothesis) for pair in load_entailment("tune")[::5]]
    bare = [
        (premise.removesuffix("。"), hypothesis.removesuffix("。")) for premise, hypothesis in pairs
    ]
    assert EntailmentChunker().chunks(bare) == EntailmentChunker().chunks(pairs)


def test_trees_of_every_scheme_give_the_answers_of_text():
    pairs = [*PAIRS, ("她在厨房里做了三个小蛋糕。", "她做了蛋糕。"), ("他没买车。", "他没买新车。")]
    texts = [text for pair in pairs for text in pair]
    ud, gsd = jufa.load().predict(texts), jufa.load("gsd").predict(texts)
    for trees in (ud, gsd, convert(ud, "ud", "ltp")):
        X = list(zip(trees[::2], trees[1::2], strict=True))
        assert EntailmentChunker().predict(X).tolist() == [*LABELS, "entailment", "entailment"]


def test_spans_index_the_text_as_given():
    premise, hypothesis = "\u3000 那輛 紅色的 車停了。", "那辆车停了"
    last = EntailmentChunker().chunks([(premise, hypothesis)])[0][-1]
    assert premise[slice(*last.premise)] == "那輛 紅色的 車"
    assert hypothesis[slice(*last.hypothesis)] == "那辆车"


@pytest.mark.parametrize("container", [list, np.array, pd.DataFrame])
def test_it_predicts_without_fit(container):
    chunker = EntailmentChunker()
    assert chunker.predict(container(PAIRS)).tolist() == LABELS == chunker.classes_.tolist()


def test_neutral_and_contradiction_are_unknown():
    chunker = EntailmentChunker()
    assert chunker.score(PAIRS, ["Entailment", "contradiction"]) == 1
    assert chunker.score(PAIRS, ["neutral", "neutral"]) == 0.5
    with pytest.raises(InputError, match="Row 0 of the gold: Unknown label '1'"):
        chunker.score(PAIRS, [1, 0])


def test_boundaries_must_be_exact_in_both_sentences():
    gold = [Chunk(None, "语序变化", (0, 8), (0, 7)), Chunk(None, "省略修饰语", (0, 3), (5, 7))]
    found = [Chunk("bei", "语序变化", (0, 8), (0, 7)), Chunk("ba", "省略修饰语", (0, 3), (4, 7))]
    scores = evaluate([gold, gold[:1]], [found, []], "chunk_precision", "chunk_recall")
    assert scores == {"chunk_precision": 1 / 2, "chunk_recall": 1 / 3}


def test_grid_search_chooses_guards():
    search = GridSearchCV(EntailmentChunker(), {"guards": [[], ["negation"]]}, cv=2)
    assert search.fit(PAIRS * 2, LABELS * 2).best_params_ == {"guards": ["negation"]}


def test_it_survives_saving(tmp_path):
    jufa.save(EntailmentChunker(guards=[]), tmp_path / "chunker.jufa")
    chunker = pickle.loads(pickle.dumps(jufa.load(tmp_path / "chunker.jufa")))
    assert chunker.predict(PAIRS).tolist() == ["entailment"] * 2


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"rules": ["bie"]}, "Did you mean 'bei'"),
        ({"guards": "negation"}, "guards must be a list"),
        ({"synonyms": True}, "synonyms must be one of"),
    ],
)
def test_bad_parameters(params, message):
    with pytest.raises(InputError, match=message):
        EntailmentChunker(**params).predict(PAIRS)


def test_odd_input():
    long = "狗" * (MAX_PAIR_LENGTH + 1)
    X = [(long, "狗"), ("狗在跑。", "。"), ("。", "。"), ("狗在跑。", "猫在跑。")]
    reasons = [answer.reason for answer in EntailmentChunker().explain(X)]
    assert "over the limit" in reasons[0] and "no words" in reasons[1] == reasons[2]
    assert reasons[3] == "猫 is not in the premise."
    assert EntailmentChunker().explain([("狗在跑。", "“。")])[0].reason == reasons[1]
    assert EntailmentChunker().predict([]).shape == (0,)
    with pytest.raises(InputError, match="Row 0"):
        EntailmentChunker().predict([("狗在跑。", None)])
    misspelt = Sentence(text="狗跑", words=["猫"], heads=[0], relations=["root"])
    with pytest.raises(InputError, match="do not spell"):
        EntailmentChunker().predict([(misspelt, "狗")])


def test_the_data_set():
    pairs, test = load_entailment(), load_entailment("test")
    assert [sum(bool(pair.chunks) for pair in part) for part in (pairs, test)] == [298, 100]
    assert len({(pair.premise, pair.hypothesis) for pair in pairs}) == len(pairs) == 450


def test_rules_are_chosen_for_a_precision():
    answers = EntailmentChunker().explain([PAIRS[0], *[("他买了新车。", "他买了车。")] * 2])
    y = ["entailment", "entailment", "neutral"]
    assert paper.choose_rules(answers, y, 0.9) == ["bei"]
    assert paper.choose_rules(answers, y, 0.6) == ["bei", "modifier"]


def test_the_papers_script(capsys, monkeypatch):
    monkeypatch.setattr(paper, "load_entailment", lambda part: load_entailment(part)[::15])
    paper.main(part="tune")
    output = capsys.readouterr().out
    assert all(word in output for word in ("subsequence", "validity", "without negation", "wanted"))


def test_a_clone_keeps_its_fitted_analyzer(analyzer):
    chunker = clone(EntailmentChunker(analyzer=analyzer))
    assert chunker.predict([("窗户被她打开了。", "她打开了窗户。")]).tolist() == ["entailment"]
