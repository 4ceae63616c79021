"""The one table of words that negate a clause, or keep it from stating a plain fact."""

from typing import NamedTuple

from .nodes import Node, vocabulary

UP, DOWN, NEITHER = 1, -1, 0


class Operator(NamedTuple):
    """A kind of word, and whether a truth in its scope survives a wider or a narrower term."""

    kind: str
    direction: int


_TABLE = {
    ("negation", DOWN): (
        "不 没 没有 未 无 不是 不曾 不予 未曾 未予 从未 从不 从没 尚未 并未 并不 并非 并没 并没有 "
        "并无 绝不 决不 绝非 永不"
    ),
    ("negation", NEITHER): "非 不再 不大 不太 毫不 毫无 未经",
    ("negative modal", DOWN): (
        "不得 不能 不会 不可 不可以 不可能 不要 不准 不许 不应 不该 不应该 不必 不用 不想 不愿 "
        "不愿意 不肯 不敢 不宜 不能够 无法 无需 无须 无权 无力 未能 没能 没法 别 勿 请勿 切勿 莫 "
        "甭"
    ),
    ("negative modal", NEITHER): "不便 难以 无从 懒得 来不及 舍不得 顾不上 不屑",
    # Verbs whose complement is denied or forbidden.
    ("denial", DOWN): "拒绝 拒 拒不 禁止 严禁 防止 阻止 避免 否认 不允许 不认为 不相信 不打算",
    ("denial", NEITHER): "停止",
    ("modal", UP): (
        "可能 有可能 说不定 也许 或许 大概 将 将要 将会 即将 就要 会 必须 必将 一定 肯定 不得不 "
        "务必 应 应当 应该 该 须 要 需要 需 能 能够 恐怕 似乎 好像 好象 有望 或将"
    ),
    ("modal", NEITHER): (
        "仿佛 像是 看上去 看起来 未必 不一定 快要 只能 只好 差点 差点儿 差一点 险些 几乎 差不多 "
        "本来 原本 可以 可 有权 想 想要 愿 愿意 乐意 敢 肯"
    ),
    ("command", NEITHER): "请 千万 吧 罢",
    ("question", NEITHER): (
        "吗 么 ? 是否 能否 可否 难道 莫非 岂 谁 什么 哪 哪个 哪里 哪儿 哪些 怎么 怎样 怎么样 "
        "为什么 为何 如何 多少 何时"
    ),
    ("condition", DOWN): "如果 若 若是 如若 假如 假若 假使 倘 倘若 倘使 要是 一旦 只要",
    ("condition", NEITHER): (
        "如 万一 只有 除非 即使 即便 就算 哪怕 纵然 无论 不论 不管 的话 要不是 每当 每次 每逢 "
        "假设 假定"
    ),
    ("condition", UP): "否则 不然 要不",
    ("purpose", NEITHER): "为 为了 以 以便 以免",
    ("attitude", UP): (
        "说 称 声称 宣称 自称 号称 表示 指出 强调 宣布 认为 觉得 感觉 相信 坚信 猜 猜测 估计 预计 "
        "预测 预言 推测 听说 据说 据 据悉 据称 据传 相传 看来 计划 准备 决定 试图 企图 力图 答应 "
        "承诺 保证 建议 要求 呼吁 警告"
    ),
    ("attitude", NEITHER): (
        "以为 谎称 怀疑 想象 设想 幻想 希望 盼望 期待 担心 害怕 怕 打算 主张 威胁 指控 指责 假装 "
        "装作 梦见 梦到 看似 视为"
    ),
    # Words that may take back all that the sentence says.
    ("report", UP): "梦 做梦 传说 传闻 传言 网传 我是说",
    ("report", NEITHER): (
        "未可知 才怪 骗你 装的 谣传 谣言 谎言 谎话 假的 不实 不属实 不是真的 不是事实 说法 幻觉 "
        "错觉 虚构 开玩笑 撒谎 说谎 骗人 误传 误会 辟谣"
    ),
    # Quantifiers of a noun: what is true of all cars is true of all red cars.
    ("determiner", DOWN): "所有 每 每个 每位 每一 任何 一切 全部 全体 凡是",
    ("determiner", NEITHER): (
        "凡 各 各个 各项 各级 各类 大多数 多数 大部分 绝大多数 绝大部分 其他 其它 其余 别的 "
        "任意 任一"
    ),
    # Quantifiers that reach over their clause.
    ("quantifier", DOWN): (
        "没人 无人 很少 极少 鲜少 少有 鲜有 最多 至多 顶多 不超过 不多于 少于 不到 不足"
    ),
    ("quantifier", NEITHER): (
        "只 仅 仅仅 只是 仅有 唯有 惟有 唯独 惟独 不只 不止 不都 不全 恰好 正好 刚好 为主 一共 "
        "总共 共 共有 共计 合计 总计 累计 平均 少数 半数 一半 大多 大都 主要 以下 以内 而已 难得 "
        "罕见 罕有 罕有人 很难 不常 专用于 专门用于 专项用于 专供 限于 仅限 只限"
    ),
    ("definition", NEITHER): "指 所称 是指 系指 即指 指的是 定义为 称为 叫做 叫作 统称 合称 总称",
    ("exception", NEITHER): "除 除了 除外 除去 不计 扣掉",
    ("comparison", NEITHER): (
        "最 更 更加 比 较 相比 一样 不如 越 太 过于 唯一 头号 首次 首个 首位 第一次 最后一 一般 "
        "般 似的"
    ),
    ("disjunction", NEITHER): "或 或者 或是 要么 抑或",
}
OPERATORS = {word: Operator(*row) for row, words in _TABLE.items() for word in vocabulary(words)}


def _of_kinds(*kinds: str) -> frozenset[str]:
    return frozenset(word for word, operator in OPERATORS.items() if operator.kind in kinds)


NEGATIONS = _of_kinds("negation", "negative modal")
_MODALS = _of_kinds("modal", "negative modal", "command", "attitude")
_MODALS |= vocabulary("是否 能否 可否 难道 莫非")
_MOODS = _of_kinds("condition", "purpose", "question")
_ASPECTS = vocabulary("有 在 着 了 过")
NEGATIVE_VERBS = _of_kinds("denial")
# Auxiliaries of duty, which hold for the clauses after a comma too.
DUTIES = vocabulary("应 应当 应该 必须 须 要")


def is_negated(head: Node) -> bool:
    """Whether an odd number of negations stand in this word's own clause, and ask nothing."""
    words = [head, *head.dependents("advmod", "aux", "aux:pass", "cop")]
    for complement in head.dependents("compound:vv", "compound:dir"):
        words += complement.dependents("advmod")
    count = sum(word.key in NEGATIONS or is_potential(word) for word in words)
    return count % 2 == 1 and not _is_alternative_question(head)


def modals(head: Node) -> list[Node]:
    """The auxiliaries and modal adverbs before this word."""
    return [
        word
        for word in head.dependents("aux", "advmod")
        if word < head and (word.key in _MODALS or _is_modal_auxiliary(word))
    ]


def moods(head: Node) -> list[Node]:
    """The words that make this clause a condition, a purpose or a question."""
    marks = head.dependents("mark", "discourse:sp")
    return [word for word in marks if word.key in _MOODS]


def _is_modal_auxiliary(word: Node) -> bool:
    return word.relation == "aux" and word.key not in NEGATIONS and word.key not in _ASPECTS


def is_potential(word: Node) -> bool:
    """看不见, but not 是不是."""
    return word.upos == "VERB" and word.key[1:-1] == "不" and word.key[0] != word.key[-1]


def _is_alternative_question(head: Node) -> bool:
    """能不能, 是不是 and 有没有, however they were cut and attached."""
    words = [head, *(child for child in head.children if child.upos in ("ADV", "AUX", "VERB"))]
    text = "".join(word.key for word in sorted(words))
    return any(text[i] in "不没" and text[i - 1] == text[i + 1] for i in range(1, len(text) - 1))
