"""What is known of words. A word in no class licenses nothing.

The open classes are in `lexicon.model-labelled.tsv`. Each is defined by a test, which a model tried
on the most frequent words of eleven genres.

Verbs:
    event, act, state   With no 了: it tells of one occasion (逝世), a habit (吃), or neither.
    existential         V 红色的车 gives V 车, even as a habit or a duty (买).
    particular          It does so only on one occasion (处罚).
    combining           It takes a list of objects together (比较).
    factive, upward     Its clause may lose details, and is stated (导致) or is not (决定).
    distributive        甲和乙 V gives 甲 V.
    deliberate          With no subject it is a task (检查), and not a case that may arise (发现).
    saying              What follows it may be someone's words (通报).
    bodily              An onlooker would see it.
    partial             外国游客 V 了 gives 游客 V 了. Not so 减少.
Nouns:
    actor, thing, material, place, time, occasion, abstract
    relative            It asks "whose?" (妈妈).
    measure             It is another one without its modifiers (价格, 首都).
    content             Things may be so in it that are not (剧本).
    bound               It is only the end of a term (主义).
Adjectives:
    descriptive, classifying, privative
Adverbs:
    manner, time, degree, comment   The clause holds without it.
    harmless                        It must stay, but blocks no other edit (通常).
    other
"""

from functools import cache, lru_cache
from pathlib import Path

from ...data.schemes.nodes import vocabulary
from . import senses

Classes = frozenset[str]

among = cache(vocabulary)  # for a few words that are spelt where they are used

# Classifiers of single things.
CLASSIFIERS = frozenset("个位名只条头匹辆架艘台部本张件顶把支根棵朵座栋间家所封幅首篇场")
# First parts of a noun that may only describe its last part: 黑狗, 小男孩.
DESCRIPTIONS = frozenset("小大老男女新旧黑白青红黄蓝绿灰棕紫冷热厚薄深浅胖瘦矮高长短")
# Links between clauses that are both asserted.
CONNECTIVES = vocabulary(
    "因为 由于 因 所以 因此 因而 于是 虽然 虽 尽管 但 但是 可是 不过 然而 却 而 而且 且 并 并且 "
    "然后 接着 随后 同时 与此同时 结果 而是 此外 另外 一边 边 不但 不仅 既"
)
INTERJECTIONS = vocabulary(
    "嗯 啊 哦 噢 唉 哎 哎呀 呀 哇 嘿 喂 哈哈 对 对啊 是啊 是吧 是的 好的 你好 您好 抱歉 "
    "是呀 对呀 对了 好啊 好呀 知道啊 知道呀 没问题"
)
# These hedge the whole clause, wherever they stand.
HEDGES = vocabulary("可能 也许 或许 大概 似乎 好像 恐怕")
ONLY = vocabulary("只 仅 仅仅 唯有 只有 仅有 唯独 一共 总共 共")  # they state what they restrict
USING = vocabulary("用 使用 利用 通过 透过 经由 依靠 凭着 凭借 借助")
# Prepositions of place, path, time, instrument, company and cause.
CIRCUMSTANTIAL = USING | vocabulary(
    "在 于 从 自 向 朝 朝着 往 沿 沿着 顺着 绕 绕着 经过 跟 和 与 同 对着 因 因为 由于 随着 趁 "
    "趁着 为了 当"
)
# Modifiers after which a thing need not be what its noun says.
PRIVATIVES = vocabulary(
    "假 伪 仿 准 副 前 原 非 半 反 类 代 无 零 前任 原任 原来 原先 以前 从前 过去 昔日 曾经 当年 "
    "下届 未来 将来 下任 候任 候补 候选 代理 名誉 荣誉 名义 所谓 疑似 可疑 涉嫌 潜在 可能 类似 "
    "近似 虚假 虚拟 虚构 虚幻 虚伪 假冒 冒牌 山寨 伪造 仿造 仿制 仿真 高仿 人造 人工 模拟 假想 "
    "想象 理想 预期 预定 预备 玩具 模型 卡通 动画 毛绒 充气 电子 机器 机械 表面 象征性 部分 错误 "
    "失败 未遂 实习 见习 嫌疑 退休 退役 卸任 离任 已故 空头 冒充 假扮 扮演 画 折 糊 捏 雕 雕刻 堆 "
    "素 勉强 负 赝品 游戏"
)
# Verbs that put their subject in the place after 在.
POSTURES = vocabulary(
    "坐 站 躺 趴 蹲 跪 睡 住 走 跑 骑 躲 待 停 靠 立 聚集 站立 行走 奔跑 漂浮 飘浮 居住 行驶"
)
# Verbs of one who has the object.
HOLDING = vocabulary("穿 戴 拿 带 背 握 持 携带 手持 身穿 头戴 穿戴")
# First verbs of a series that say how or where the second is done.
MEANS = (POSTURES | HOLDING) | vocabulary("开 乘 乘坐 划 用 使用 去 来 到 回 来到 回到 开车 外出")
# Verbs that keep their sense without their object.
ACTIVITIES = vocabulary(
    "吃 喝 唱 跳 读 写 看 听 洗 买 卖 学 玩 画 等 骑 扫 擦 修 煮 炒 切 踢 阅读 学习 演奏 表演 "
    "等待 观看 打扫"
)
# Nouns for what several have together.
TIES = vocabulary(
    "关系 联系 区别 差别 差异 差距 分歧 矛盾 冲突 争端 竞争 合作 友谊 感情 婚姻 婚礼 婚 协议 协定 "
    "条约 合同 共识 一致 联盟 同盟 边界 交界 界限 距离 共同点 对话 会谈 谈判 交流 往来 贸易 战争 "
    "比赛 结合 组合 混合物 总和 对比 比较 搭配 比例 比值 交叉 交汇 交集 融合 平衡 统一 合影 孩子 "
    "儿子 女儿 架"
)
# Verbs that compare a thing with a limit.
THRESHOLDS = vocabulary("满 年满 超过 超出 达到 不足 不满 不到 低于 高于 大于 小于 少于 多于 符合")
# Modifiers that say which acts or things a rule accepts.
NORMS = vocabulary("依法 合法 合理 正当 有效 合格 适当 必要 临时 酌情 无故 擅自 非法 随意")
EXHAUSTIVE = tuple("光完尽遍齐够净绝干空足揽歼")  # results that use up the object: 卖光
# Verbs that state the clause after them.
FACTIVES = vocabulary(
    "看见 看到 听见 发现 得知 证实 后悔 庆幸 知道 注意到 意识到 看 观看 注视 盯 望"
)
CAUSING = vocabulary("使 使得 导致 致使 造成 促使 引起 引发")
LINKING = vocabulary("有 有些 有的 没有 没 无 是 不是 并非 去 来 开始 继续")
_RESULTS = "到上下进出入回开住掉成给过起来去好走得于在向至著了坏碎断破"
_BODILY = frozenset(("act", "bodily", "deliberate", "distributive", "partial"))
_OF_OBJECT = {"existential", "particular", "factive", "upward"}


@cache
def _table(part: str) -> dict[str, Classes]:
    text = Path(__file__).with_name("lexicon.model-labelled.tsv").read_text("utf-8")
    rows = (line.split("\t") for line in text.splitlines() if line.startswith(part))
    classes = ((frozenset(names.split()), words) for _, names, words in rows)
    return {word: names for names, words in classes for word in words.split()}


@lru_cache(maxsize=2**16)
def verb(word: str) -> Classes:
    """A verb's classes. One that is not listed has those of its parts: 送往, 增建, 打猫."""
    table = _table("verb")
    if word in table or not 1 < len(word) <= 4 or word.endswith(EXHAUSTIVE) or "不" in word:
        return table.get(word, frozenset())
    if word[-1] in _RESULTS:
        stem = verb(word[:-1])
        is_bounded = "act" in stem and word[-1] not in "在于著向"
        return stem - {"act"} | {"event"} if is_bounded else stem
    if (codes := senses.of(word)) and all(code[0] == "F" for code in codes):  # Cilin's movements
        return _BODILY
    first, second = word[: len(word) // 2], word[len(word) // 2 :]
    if second in table:
        return verb(first) & table[second]
    return verb(first) - _OF_OBJECT if noun(second) else frozenset()


@lru_cache(maxsize=2**16)
def noun(word: str) -> str | None:
    """A noun's class. One that is not listed is a thing by Cilin, or else like its last part."""
    ends = (word[start:] for start in range(max(len(word) - 4, 0), len(word)))
    is_thing = word not in _table("noun") and senses.of(word) and senses.must_be(word, "B")
    names = (name for end in ends for name in _table("noun").get(end, ()))
    return "thing" if is_thing else next(names, None)


def is_filler(clause: str) -> bool:
    """Whether a clause only cries out or links: 哎呀, 另一方面."""
    return clause in INTERJECTIONS or adverb(clause) == "comment"


def adjective(word: str) -> str | None:
    return next(iter(_table("adjective").get(word, ())), None)


def adverb(word: str) -> str | None:
    """An adverb's class. An adjective that is no privative says how: 慷慨捐赠."""
    is_way = adjective(word) in ("descriptive", "classifying") and word not in PRIVATIVES
    return next(iter(_table("adverb").get(word, ())), "manner" if is_way else None)
