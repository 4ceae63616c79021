import random

import pytest
from udtools import Validator

from jufa.data import InputError, Sentence, convert, write_conllu
from jufa.data.schemes.conversion import scheme_of
from jufa.estimators import evaluate
from jufa.experiments.datasets.everyday import load_everyday

LTP_RELATIONS = "SBV VOB IOB FOB DBL ATT ADV CMP COO POB LAD RAD WP HED"
GSD_TAGS = {
    "N": ("NOUN", "NN"),
    "M": ("NOUN", "NNB"),
    "NR": ("PROPN", "NNP"),
    "PN": ("PRON", "PRP"),
    "V": ("VERB", "VV"),
    "VC": ("AUX", "VC"),
    "BEI": ("AUX", "BB"),
    "J": ("ADJ", "JJ"),
    "P": ("ADP", "IN"),
    "C": ("SCONJ", "RB"),
    "CD": ("NUM", "CD"),
    "DT": ("DET", "DT"),
    "DE": ("PART", "DEC"),
    "SF": ("PART", "SFN"),
    "PF": ("PART", "PFA"),
    "PU": ("PUNCT", "."),
}


def gsd(spec):
    """A tree from word/tag/head/relation, word after word."""
    words, tags, heads, relations = zip(*(w.rsplit("/", 3) for w in spec.split()), strict=True)
    upos, xpos = zip(*map(GSD_TAGS.get, tags), strict=True)
    layers = {"upos": upos, "xpos": xpos, "heads": map(int, heads), "relations": relations}
    return Sentence(text="".join(words), words=words, **layers)


def arcs(tree):
    rows = zip(tree.words, tree.heads, tree.relations, strict=True)
    return " ".join(f"{word}/{head}/{relation}" for word, head, relation in rows)


# GSD's tree, the same in UD, and the same in LTP.
CASES = [
    (
        "李/NR/6/nsubj 明/NR/1/flat:name 在/V/6/advcl 圖書/N/5/compound 館/SF/3/obj 工作/V/0/root",
        "李明/4/nsubj 在/3/case 圖書館/4/obl 工作/0/root",
        "李明/4/SBV 在/4/ADV 圖書館/2/POB 工作/0/HED",
    ),
    (
        "马克/NR/6/nsubj ·/PU/3/punct 吐温/NR/1/flat:name 不是/VC/6/cop 副/PF/6/case 主席/N/0/root",
        "马克·吐温/5/nsubj 不/5/advmod 是/5/cop 副/5/amod 主席/0/root",
        "马克·吐温/3/SBV 不/3/ADV 是/0/HED 副/5/ATT 主席/3/VOB",
    ),
    (
        "这/DT/2/det 颗/M/4/clf 小/PF/4/case 行星/N/6/nsubj 也/C/6/mark 很大/J/0/root",
        "这/3/det 颗/1/clf 小行星/6/nsubj 也/6/advmod 很/6/advmod 大/0/root",
        "这/2/ATT 颗/3/ATT 小行星/6/SBV 也/6/ADV 很/6/ADV 大/0/HED",
    ),
    (
        "门/N/5/nsubj:pass 昨天/N/5/nmod:tmod 被/BEI/5/aux:pass 风/N/5/nsubj 吹开/V/0/root",
        "门/5/nsubj:pass 昨天/5/obl:tmod 被/4/case 风/5/obl:agent 吹开/0/root",
        "门/5/FOB 昨天/5/ADV 被/5/ADV 风/3/POB 吹开/0/HED",
    ),
    (
        "票价/N/2/nsubj 提高/V/0/root 到/V/2/mark 五/CD/5/nummod 元/M/2/obj",
        "票价/2/nsubj 提高/0/root 到/5/case 五/5/nummod 元/2/obl",
        "票价/2/SBV 提高/0/HED 到/2/CMP 五/5/ATT 元/3/POB",
    ),
    (
        "种植/V/0/root 茶/N/1/obj 、/PU/4/punct 桑/N/2/conj 等/N/2/acl 作物/N/2/appos",
        "种植/0/root 茶/6/nmod 、/4/punct 桑/2/conj 等/2/case 作物/1/obj",
        "种植/0/HED 茶/6/ATT 、/4/WP 桑/2/COO 等/2/RAD 作物/1/VOB",
    ),
    (
        "他/PN/6/nsubj 位/V/6/advcl 于/V/2/mark 榜首/N/2/obj ，/PU/2/punct 很高兴/V/0/root",
        "他/2/nsubj 位于/0/root 榜首/2/obj ，/5/punct 很高兴/2/conj",
        "他/2/SBV 位于/0/HED 榜首/2/VOB ，/5/WP 很高兴/2/COO",
    ),
    (
        "如果/P/2/case 下雨/V/4/xcomp ，/PU/2/punct 让/V/0/root 他/PN/6/nsubj 留下/V/4/ccomp",
        "如果/2/mark 下雨/4/advcl ，/2/punct 让/0/root 他/4/obj 留下/4/xcomp",
        "如果/2/ADV 下雨/0/HED ，/4/WP 让/2/COO 他/4/DBL 留下/4/VOB",
    ),
    (
        "1998/CD/4/nummod 年/M/1/clf 5/CD/4/nummod 月/M/5/nmod:tmod 由/V/0/root 她/PN/7/nsubj "
        "创办/V/5/ccomp",
        "1998年/5/obl:tmod 5月/1/flat 由/4/case 她/5/obl:agent 创办/0/root",
        "1998年/2/ATT 5月/5/ADV 由/5/ADV 她/3/POB 创办/0/HED",
    ),
    (
        "在/P/4/case 我/PN/4/det 的/DE/2/case 桌子/N/6/obl 上/N/4/acl 睡觉/V/0/root",
        "在/4/case 我/4/nmod 的/2/case 桌子/6/obl 上/4/case:loc 睡觉/0/root",
        "在/6/ADV 我/4/ATT 的/2/RAD 桌子/5/ATT 上/1/POB 睡觉/0/HED",
    ),
    (
        "2031/CD/5/nummod -/PU/3/punct 07/CD/1/conj 会议/N/5/nmod 记录/N/0/root",
        "2031-07/3/nummod 会议/3/compound 记录/0/root",
        "2031-07/3/ATT 会议/3/ATT 记录/0/HED",
    ),
]


@pytest.mark.parametrize(("source", "ud", "ltp"), CASES)
def test_each_construction_in_each_scheme(source, ud, ltp):
    standard = convert([gsd(source)], "gsd", "ud")
    assert arcs(standard[0]) == ud
    assert arcs(convert(standard, "ud", "ltp")[0]) == ltp
    assert arcs(convert([gsd(source)], "gsd", "ltp")[0]) == ltp


def test_affixes_join_without_xpos_or_text():
    tree = gsd(CASES[0][0]).without("xpos", "text")
    assert convert([tree], "gsd", "ud")[0].words == ("李明", "在", "圖書館", "工作")


def test_converted_trees_pass_the_official_validator(tmp_path):
    trees = convert(load_everyday(), "gsd", "ud")
    write_conllu(trees, tmp_path / "out")
    assert (
        Validator(lang="zh", level=3, output=None).validate_files([str(tmp_path / "out")]).passed()
    )
    assert [scheme_of(load_everyday()), scheme_of(trees)] == ["gsd", "ud"]


def test_any_tree_stays_a_tree_over_its_text(train):
    """Wrong trees too: real words and tags, with random heads and relations."""
    chance = random.Random(0)
    words = [
        row
        for case in CASES
        for row in zip(
            *(getattr(gsd(case[0]), layer) for layer in ("words", "upos", "xpos", "relations")),
            strict=True,
        )
    ]
    words += [row for s in train for row in zip(s.words, s.upos, s.xpos, s.relations, strict=True)][
        :150
    ]
    words += [(mark, "PUNCT", ".", "punct") for mark in "“”（）《》"]
    words = [row for row in words if row[3] != "root"]
    for _ in range(1500):
        forms, upos, xpos, relations = map(
            list, zip(*chance.choices(words, k=chance.randint(1, 9)), strict=True)
        )
        order = chance.sample(range(len(forms)), len(forms))
        heads = [0] * len(forms)
        for rank, word in enumerate(order[1:], 1):
            heads[word] = chance.choice(order[:rank]) + 1
            relations[word] = chance.choice([relations[word], chance.choice(words)[3]])
        relations[order[0]] = "root"
        text = chance.choice(["", "", " "]).join(forms)
        tree = Sentence(text, forms, upos=upos, xpos=xpos, heads=heads, relations=relations)
        for target, root in (("ud", "root"), ("ltp", "HED")):
            (result,) = convert([tree], "gsd", target)
            assert [text[start:end] for start, end in result.offsets] == list(result.words)
            assert "".join(result.words) == "".join(forms)
            assert [r == root for r in result.relations] == [h == 0 for h in result.heads]
            assert result.heads.count(0) == 1
        assert set(result.relations) <= set(LTP_RELATIONS.split())


def test_what_cannot_be_converted_is_refused():
    tree = gsd(CASES[0][0])
    with pytest.raises(InputError, match="Did you mean 'ltp'"):
        convert([tree], "gsd", "lpt")
    with pytest.raises(InputError, match="No rules lead from ud to gsd"):
        convert([tree], "ud", "gsd")
    with pytest.raises(InputError, match="1 has no heads"):
        convert([tree, tree.without("heads")], "gsd", "ud")
    with pytest.raises(InputError, match="in the gsd scheme, not ud"):
        convert([tree], "ud", "ltp")
    assert convert([], "gsd", "ud") == []


def test_scores_are_never_quietly_across_schemes(dev):
    standard = convert(dev, "gsd", "ud")
    with pytest.warns(match="the gold was converted"):
        assert evaluate(dev, standard, "words", "las") == {"words": 1, "las": 1}
    with pytest.warns(match="differ by design"):
        assert evaluate(standard, dev, "las")["las"] < 0.9
