"""Each trap is a pair that the rules derive, and that only a guard stops."""

import pytest

from jufa.data import Sentence
from jufa.estimators import EntailmentChunker
from jufa.estimators.entailment.guards import GUARDS

TAGS = {
    "n": "NOUN", "r": "PRON", "v": "VERB", "a": "ADJ", "d": "ADV", "p": "ADP", "m": "NUM",
    "e": "DET", "N": "PROPN", "x": "X",
}  # fmt: skip

# The guard, and the premise with the dropped words in brackets. A letter tags a word.
TRAPS = [
    ("negation", "他r 没d 买v [ 新a ] 车n"),
    ("negation", "他r [ 没d ] 买v 车n"),
    ("negation", "[ 下雨v 时n ， ] 他r 不d 出门v"),
    ("negation", "他r 戒v 了 [ 白a 的 ] 酒n"),
    ("quantifier", "所有e [ 迟到v 的 ] 学生n 都d 道歉v 了"),
    ("quantifier", "每e 个 [ 年轻a 的 ] 老师n 来v 了"),
    ("quantifier", "[ 年轻a 的 ] 老师n 都d 走v 了"),
    ("quantifier", "他r 只d 吃v 了 [ 大a 的 ] 苹果n"),
    ("condition", "如果p 他r 买v 了 [ 新a ] 车n ， 我r 高兴a"),
    ("condition", "[ 你r 去v 学校n ， ] 我r 就d 去v"),
    ("question", "他r 来v 了 [ ？x ]"),
    ("question", "他r 买v 了 [ 新a ] 车n 吗x"),
    ("command", "请v 按v [ 大a 的 ] 按钮n"),
    ("comparison", "他r 是 [ 班n 里 的 ] 最d 高a 的 学生n"),
    ("modal", "他r [ 可能d ] 去v 了 北京N"),
    ("modal", "他r 必须d [ 在 家n ] 工作v"),
    ("attitude", "他r 否认v 偷v 了 [ 贵a 的 ] 东西n"),
    ("attitude", "[ 他r 以为v 下雨v 了 ， ] 路n 湿v 了"),
    ("attitude", "他r 走v 了 [ ， 我r 猜v ]"),
    ("disjunction", "他r 买v 了 书n 或者x 笔n [ 和 纸n ]"),
    ("quotation", "他r 读v 了 《x 老人n [ 与 海n ] 》x 了"),
    ("privative", "他r 买v 了 [ 假a ] 画n"),
    ("privative", "[ 前任n ] 校长n 来v 了"),
    ("privative", "他r 买v 了 [ 石头n ] 狮子n"),
    ("idiom", "他r 去v 了 北京N [ 师范n ] 大学n"),
    ("adverbial", "他r [ 曾经d ] 住v 在 北京N"),
    ("adverbial", "他r [ 在 梦n 里 ] 见到v 了 奶奶n"),
    ("state", "[ 红a 的 ] 蘑菇n 有毒v"),
    ("state", "[ 过量a 的 ] 运动n 伤害v 身体n"),
    ("state", "[ 在 黑暗n 中 ] 看v 书n 伤害v 眼睛n"),
    ("state", "[ 劣质a 的 ] 油漆n 释放v 毒气n"),
    ("state", "他r [ 对p 我r ] 很d 好a"),
    ("roles", "他r [ 送v 女儿n ] 上学v"),
    ("roles", "妈妈n [ 给p 孩子n ] 洗澡v"),
    ("roles", "他r [ 养v 了 一m 只 猫n ， ] 很d 可爱a"),
    ("roles", "他r 在 黑板n 上 [ 写v 字n ]"),
    ("collective", "哥哥n [ 和 姐姐n ] 打成v 了 平局n"),
    ("collective", "哥哥n [ 和 姐姐n ] 是 同学n"),
]


def sentence(items):
    """A flat tree, but for a noun that hangs on the noun after it."""
    words = [item.rstrip("".join(TAGS)) for item in items]
    tags = [TAGS.get(item[-1], "ADP") for item in items]
    is_attribute = [pair == ("NOUN", "NOUN") for pair in zip(tags, [*tags[1:], ""], strict=True)]
    last = len(words)
    heads = [n + 2 if is_attribute[n] else last for n in range(last - 1)] + [0]
    relations = ["nmod" if attribute else "dep" for attribute in is_attribute]
    return Sentence(words=words, upos=tags, heads=heads, relations=relations)


def pair(marked):
    before, rest = marked.split("[")
    dropped, after = rest.split("]")
    return sentence((before + dropped + after).split()), sentence((before + after).split())


@pytest.mark.parametrize(("guard", "marked"), TRAPS)
def test_the_guard_stops_what_the_rules_derive(guard, marked):
    X = [pair(marked)]
    assert EntailmentChunker(guards=[]).predict(X) == ["entailment"]
    assert f"guard {guard} (" in EntailmentChunker(guards=[guard]).explain(X)[0].reason
    assert EntailmentChunker().predict(X) == ["unknown"]


def test_a_verb_on_no_list_is_guarded_by_its_complement():
    words = ["他", "扬言", "坐", "船", "去", "上海"]
    premise = Sentence(
        words=words,
        upos=["PRON", "VERB", "VERB", "NOUN", "VERB", "PROPN"],
        heads=[2, 0, 5, 3, 2, 5],
        relations=["nsubj", "root", "advcl", "obj", "xcomp", "obj"],
    )
    (answer,) = EntailmentChunker().explain([(premise, sentence(["他r", "扬言v", "去v", "上海N"]))])
    assert "guard complement (扬言)" in answer.reason


def test_every_guard_has_a_trap():
    assert {guard for guard, _ in TRAPS} | {"complement"} == set(GUARDS)


@pytest.mark.parametrize(
    "marked",
    [
        "一m 个 [ 没d 穿v 衬衫n 的 ] 男孩n 来v 了",
        "他r [ 没d 买v 书n ， ] 去v 了 学校n",
        "所有e 学生n 都d 买v 了 [ 新a ] 书n",
        "[ 年轻a 的 ] 经理n 以为v 下雨v 了",
        "哥哥n [ 和 姐姐n ] 都d 是 医生n",
        "他r 参加v 了 [ 重要a 的 ] 会议n",
        "[ 过量a 的 ] 运动n 伤害v 了 身体n",
        "他r 访问v 了 [ 法国n 和 ] 德国n",
        "[ 嗯n ， ] 他r 来v 了",
    ],
)
def test_a_guard_reaches_no_further_than_its_cue(marked):
    assert EntailmentChunker().predict([pair(marked)]) == ["entailment"]


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("杯子n 没d 被 他r 打破v", "他r 没d 打破v 杯子n", "entailment"),
        ("学生n 想d 被 老师n 表扬v", "老师n 想d 表扬v 学生n", "unknown"),
        ("小偷n 故意d 被 警察n 抓住v", "警察n 故意d 抓住v 小偷n", "unknown"),
        ("他r 和 我r 分别d 买v 书n 和 笔n", "我r 和 他r 分别d 买v 书n 和 笔n", "unknown"),
        ("杯子n 让v 猫n 打碎v 了", "猫n 打碎v 了 杯子n", "entailment"),
        ("钱包n 叫v 小偷n 偷走v 了", "钱包n 被 偷走v 了", "entailment"),
        ("衣服n 给v 雨n 淋湿v 了", "雨n 淋湿v 了 衣服n", "entailment"),
        ("他r 为p 敌人n 所d 杀v", "他r 被 敌人n 杀v", "entailment"),
        ("警方n 将d 小偷n 逮捕v", "警方n 逮捕v 小偷n", "entailment"),
        ("妈妈n 让v 孩子n 洗v 了", "孩子n 洗v 了 妈妈n", "unknown"),
        ("饭n 给v 孩子n 做好v 了", "孩子n 做好v 了 饭n", "unknown"),
        ("这 本 书n 让v 我r 哭v 了", "这 本 书n 哭v 了", "unknown"),
        ("他r 把 门n 关上v 了", "门n 关上v 了", "entailment"),
        ("他r 把 弟弟n 打v 了", "弟弟n 打v 了", "unknown"),
        ("总统n 林肯N 来v 了", "林肯N 来v 了", "entailment"),
        ("总统n 林肯N 来v 了", "林肯N 是 总统n", "entailment"),
        ("她r 买v 了 红a 的 裙子n", "她r 买v 了 红a 的", "entailment"),
        ("他r 死v 了 一m 头 牛n", "他r 死v 了", "unknown"),
        ("一m 个 男人n 和 两m 个 女人n 在 跑v", "三m 个 人n 在 跑v", "entailment"),
        ("一m 个 男人n 和 一m 只 狗n 在 跑v", "两m 个 人n 在 跑v", "unknown"),
        ("孩子n 跳入v 水n 中", "孩子n 在 跳v", "entailment"),
        ("公司n 走出v 困境n", "公司n 在 走v", "unknown"),
        ("他r 走v 向p 成功n", "他r 在 走v", "unknown"),
        ("他r 走进v 了 教室n", "他r 走v 了", "unknown"),
        ("他r 走v 不d 动v 路n", "他r 走路v", "unknown"),
        ("他r 借v 了 书n", "他r 借给v 了 书n", "unknown"),
        ("老人n 在 散步v", "老头n 在 散步v", "unknown"),
        ("他r 在街道n 上 开心a 地 阅读v", "他r 在 街道n 上 读v", "entailment"),
        ("他r 在 写v 信n", "他r 写v 了 信n", "unknown"),
        ("两m 个 男人n 在 跑v", "一m 个 男人n 在 跑v", "unknown"),
    ],
)
def test_rewordings(premise, hypothesis, label):
    X = [(sentence(premise.split()), sentence(hypothesis.split()))]
    assert EntailmentChunker().predict(X) == [label]
