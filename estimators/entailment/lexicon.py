"""The word classes that rules and guards name. All are in the spelling that `letters` gives."""

import re
from functools import cache, lru_cache

from ...data.resources.cilin import Cilin
from ...data.text.folding import fold


def letters(text: str) -> str:
    """The text in one script and width, with every character in its place."""
    return fold(text).replace("著", "着")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CLASSIFIERS = frozenset(
    "个位名只条头匹群对双辆架艘台部本张件套顶把支根棵朵块片座栋间家所封份幅首篇杯瓶碗盘袋盒箱桶束"
    "颗粒枚场项门道扇面盏堆批些种款笔顿串副段节处堵幢队伙排杆株页层"
)
NUMERALS = frozenset("一二两三四五六七八九十几0123456789")
LOCALISERS = _words(
    "上 下 里 中 内 外 前 后 旁 边 时 上面 下面 里面 外面 前面 后面 旁边 附近 周围 中间 对面 "
    "之前 之后 以后 期间 时候 左边 右边 身边 身后 上方 下方 前方 后方"
)
CONJUNCTIONS = _words("和 与 及 以及 、 跟")

# Links between two clauses that are both asserted.
CONNECTIVES = _words(
    "因为 由于 所以 因此 于是 虽然 尽管 但 但是 可是 可 不过 然而 却 而 而且 并 并且 然后 "
    "接着 随后 同时 结果 而是 此外 另外 一边 边 其中 不但 不仅"
)
# Adverbs that leave a sentence true when they go. Any other adverb stays.
VERIDICAL_ADVERBS = _words(
    "不小心 还是 既 已 已经 早已 刚 刚刚 正 也 还 又 都 就 才 先 则 仍 仍然 依然 一直 终于 "
    "总算 最终 最后 竟然 居然 果然 当然 显然 确实 的确 其实 真 真的 反正 毕竟 幸好 幸亏 可惜 "
    "突然 忽然 立刻 立即 马上 随即 很快 迅速 飞快 赶紧 连忙 急忙 匆匆 慢慢 缓缓 渐渐 逐渐 "
    "悄悄 偷偷 轻轻 静静 默默 紧紧 狠狠 大声 小声 轻声 低声 高声 用力 使劲 拼命 努力 认真 "
    "仔细 专心 耐心 细心 精心 热情 热烈 亲自 亲手 独自 一起 一同 共同 互相 相互 特意 专门 "
    "故意 顺便 再次 重新 反复 正式 当场 当众 及时 按时 准时 提前 连夜 顺利 成功 彻底 完全 "
    "全部 严重 严厉 大幅 明显 公开 主动 很 非常 十分 特别 相当 极其 格外 挺 太"
)
DEGREE_ADVERBS = _words("很 非常 十分 特别 相当 极其 格外 挺 太")
# Prepositions of place, path, instrument, company, recipient and cause.
CIRCUMSTANTIAL = _words(
    "在 于 从 自 向 朝 朝着 往 沿 沿着 顺着 用 通过 经过 跟 和 与 同 给 为 为了 替 对 对着 因 "
    "因为 由于 随着 趁 趁着"
)
# Verbs that put their subject in the place after 在, and those that put their patient there.
POSTURES = _words(
    "坐 站 躺 趴 蹲 跪 睡 住 走 跑 骑 躲 待 停 靠 立 聚集 站立 行走 奔跑 漂浮 生活 居住 行驶"
)
CONFINING = _words("关 留 困 锁 放 停 挂 藏")
# First verbs of a series that say how the second is done, not what it is meant for.
MEANS = POSTURES | _words(
    "开 乘 乘坐 划 穿 身穿 戴 头戴 用 使用 手持 低头 抬头 转身 弯腰 携带 带 背 拿 抱 跑步 步行 外出"
)
DIRECTIONS = _words("过 进 入 出 上 下 向 到 回")
TITLES = _words("先生 女士 小姐 同志 教授 博士")
INTERJECTIONS = re.compile("[嗯啊哦噢呃唉哎呀哟哇嘿喂诶]+|对+")
RESULTS = _words("完 干净 清楚 整齐")
# First parts of a noun that only describe its last part: 黑狗, 男孩子.
ATTRIBUTES = frozenset("小大老男女新旧黑白红黄蓝绿灰棕紫厚薄深浅胖瘦矮高长短")
# The widest nouns, each with the classes of Cilin that it covers.
CATEGORIES = {
    "人": ("A", "Dd15D"),
    "动物": tuple(f"Bi{number:02}" for number in range(1, 24)),
    "食物": ("Br01", "Br03", "Br04", "Br05", "Br06", "Br09", "Br10"),
    "衣服": ("Bq03",),
    "乐器": ("Bp13",),
    "东西": ("Bo", "Bp", "Bq", "Br", "Bh07"),
}
CHILDREN = ("孩子", "小孩")
HOLDING = _words("穿 戴 拿 带 背 握 持 携带 手持 身穿 头戴 穿戴")  # who does so has the thing
_ZODIAC = "Dd15C"
_CONCRETE = ("A", "B", "Dk16", "Dk20")  # people, things, letters and books


@cache
def cilin() -> Cilin:
    return Cilin()


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(letters(" ".join(map(" ".join, cilin().lines.values()))).split())


@lru_cache(maxsize=2**16)
def senses(word: str) -> tuple[str, ...]:
    """A word's codes in Cilin. Most strings asked about are no words, and are spared folding."""
    return cilin().codes(word) if word in _vocabulary() else ()


def is_means(verb: str) -> bool:
    """Whether the first verb of a series says how the second is done: 坐, 坐船, 开车."""
    return verb in MEANS or verb[0] in "坐骑乘站躺" or verb in ("开车", "驾车", "划船", "打车")


def is_person(word: str) -> bool:
    """Whether Cilin files the word under people."""
    return any(code[0] == "A" for code in senses(word))


def is_thing(word: str) -> bool:
    """Whether Cilin files the word under things, and never under people or animals."""
    codes = senses(word)
    is_animate = any(code.startswith(("A", "Bi")) for code in codes)
    return not is_animate and any(code.startswith(("B", "Dk", "Dj05")) for code in codes)


def is_intransitive(verb: str) -> bool:
    """Whether a verb wants no object: it holds one (读书), or names a motion, a sport or a face."""
    is_whole = any(code.startswith(("Fb", "Hh", "Ic")) for code in senses(verb))
    return is_whole or (len(verb) == 2 and is_only(verb[1], "BDH") and is_thing(verb[1]))


def is_motion(verb: str) -> bool:
    """Whether a verb can name a movement of the legs: 跑, 跳, 爬."""
    return any(code.startswith("Fb") for code in senses(verb))


@lru_cache(maxsize=2**16)
def categories(word: str) -> list[str]:
    """The names in `CATEGORIES` that hold for every sense of a noun."""
    codes = [code for code in senses(word) if code[0] in "ABCD" and code[:5] != _ZODIAC]
    if word == "人" or (not senses(word) and len(word) > 2 and word[-1] in "者员师"):
        return ["人"]
    if word.endswith(("孩", "童")) and (is_person(word) or word in ("男孩", "女孩")):
        return ["人", *CHILDREN]
    return [
        name
        for name, classes in CATEGORIES.items()
        if codes and all(code.startswith(classes) for code in codes)
    ]


def is_kind_of(whole: str, head: str) -> bool:
    """Whether a compound is no idiom: Cilin lacks it (黑狗), or files it with its head (卡车).

    Names of animals mislead (熊猫, 河马), so those must share a narrower class.
    """

    def classes(word: str) -> set[str]:
        codes = (code for code in senses(word) if code.startswith(_CONCRETE))
        return {code[: 5 if code[:2] == "Bi" else 4] for code in codes}

    if not senses(whole) or len(head) > 1 and is_person(head):
        return bool(classes(head))
    return not classes(whole).isdisjoint(classes(head))


def is_way_of(whole: str, verb: str) -> bool:
    """Whether a compound is a way to do a bodily action (F) or to laugh (Ic01): 慢跑, 微笑."""
    classes = {code[:4] for code in senses(verb) if code.startswith(("F", "Ic01"))}
    return any(code[:4] in classes for code in senses(whole))


def is_only(word: str, classes: str) -> bool:
    """Whether Cilin has the word, and every sense in one of these major classes."""
    return bool(senses(word)) and all(code[0] in classes for code in senses(word))
