"""The wider words for a word: its class in Cilin, or its own last part."""

from collections.abc import Sequence
from functools import lru_cache

from . import lexicon, senses


def _table(rows: str) -> dict[str, tuple[str, ...]]:
    """Each wide word, with the classes of Cilin that it covers."""
    pairs = (row.split(":") for row in rows.split(";"))
    return {name: tuple(codes.split()) for names, codes in pairs for name in names.split()}


_NOUNS = _table("""
    人: A Dd15D; 人们: Aa01C01 Aa01C02; 孩子 小孩: Ab04; 大人 成年人: Ab02A01 Ab02B01;
    女人 女子 女士 女性: Ab01B03 Ab02A05 Ah04B01 Aj16B; 男人 男子 男士 男性: Ah04A01 Aj16A;
    动物: Bi0 Bi1 Bi2; 狗: Bi07B01 Bi07B02 Bi07B03 Bi07B07; 鸟: Bi11B Bi12;
    昆虫: Bi19A Bi20A Bi20B Bi21 Bi22; 植物: Bh01 Bh02 Bh03; 花: Bh02; 水果: Bh07; 蔬菜: Bh06;
    食物 食品: Br01 Br03 Br04 Br05 Br06 Br09 Br10; 饭: Da18B06 Da18B07 Da18B08;
    饮料: Br12A Br12B; 酒: Br12C; 烟: Br14D02 Br14D03; 衣服 服装: Bq03; 眼镜: Bp01C03 Bp01C04;
    家具: Bp26A Bp26C Bp27; 椅子: Bp26C; 乐器: Bp13; 武器: Bo27 Bo29; 车 车辆: Bo21A;
    船: Bo22A0 Bo22A10 Bo22A14 Bo22A16 Bo22A17; 建筑 建筑物: Bn01B01 Bn01B03 Bn01B06 Bn01B23;
    路 道路: Bn11A02 Bn11A04 Cb27A05; 东西: Bo Bp Bq Br Bh06 Bh07 Da18B06 Da18B07 Da18B08
""")
_VERBS = _table("""
    看: Fc04A01 Fc04A02 Fc04A03 Fc04A05 Fc04A06 Fc04A07 Fc04A08 Hg10A01; 笑: Ic01A0;
    走 走路 行走 走动: Fb01A01 Fb01A04 Fb01A05 Fb01A08 Fb01A09 Fb01A10; 跑 跑步: Fb01B01 Fb01B08;
    爬: Fd08B01; 说话 讲话: Hi12A01 Hi12A03 Hi12A24 Hi12B01; 玩 玩耍: Hj48A01; 工作: Hj11A01;
    演奏: Hh04C02 Hh04C04; 唱: Hh04A02; 穿: Fa18A01; 开: Hf01A01; 盖 建: Hd01A01; 做: Hj44A01
""")
# Land and water, woods and grass, yards, roads, fields and parks.
_OPEN_AIR = "Be0 Bh01A03 Bh03A02 Bn09B Bn09C Bn11 Bn12A Bn20 Cb20C Cb25A02 Cb27 Dm07A05"
_ROOFED = "Be01A01 Be01A09 Be01A11 Be02A Be06B05 Bg01A01"  # may hold houses, or be in one
_ROOMS = ("Bn03", "Dm07A08", "Dm07A13", "Dm07A15")  # with museums, halls and gyms
OUTDOORS: tuple[str, ...] = ("户外", "室外", "外面")
INDOORS = "室内"
NAMES = (*_NOUNS, *_VERBS, *OUTDOORS, INDOORS)
# Nouns of one character that are words, and not only parts of words.
_FREE_NOUNS = "人车船酒茶树花草鱼狗猫马牛羊鸟鞋门书球灯桥河湖海山路街店楼场汤肉笔刀枪琴伞包床雪雨水"


@lru_cache(maxsize=2**16)
def categories(noun: str) -> list[str]:
    """The widest nouns that hold for every sense of this one."""
    is_likeness = noun[-1] == "人" and len(noun) > 2 and senses.may_be(noun[:-1], "Bh", "Bm")
    if is_likeness or noun[:-1] in lexicon.PRIVATIVES or noun.endswith("星人"):  # 稻草人, 机器狗
        return []
    if noun.endswith(("孩", "孩子", "童")):
        return ["人", "孩子", "小孩"]
    is_native = noun[-1] == "人" and senses.may_mean(noun[:-1], "Cb", "Di02")
    if noun == "人" or is_native:  # 南方人
        return ["人"]
    names = _covering(senses.of_noun(noun), _NOUNS)
    return [name for name in names if senses.of(noun) or name in ("衣服", "服装")]  # 连帽衫


def surroundings(noun: str) -> tuple[str, ...]:
    """The words for "outdoors" or "indoors", if a noun is known to name such a place."""
    if senses.must_be(noun, *_ROOMS):
        return (INDOORS,)
    is_open = senses.may_be(noun, *_OPEN_AIR.split()) or noun == "街角"
    return OUTDOORS if is_open and not senses.may_be(noun, *_ROOFED.split()) else ()


def wider_verbs(verb: str) -> list[str]:
    """The widest verbs for every sense of this one, or for its bodily sense: 注视 is 看."""
    if verb in ("送给", "交给", "递给"):
        return ["给"]
    codes = [code for code in senses.of(verb) if code[0] in "FGHIJ"]
    if len(verb) > 1 and "bodily" in lexicon.verb(verb):
        return [name for code in codes for name in _covering([code], _VERBS)]
    return _covering(codes, _VERBS)


def _covering(codes: Sequence[str], table: dict[str, tuple[str, ...]]) -> list[str]:
    names = list(table) if codes else []
    for code in codes:
        names = [name for name in names if code.startswith(table[name])]
    return names


@lru_cache(maxsize=2**16)
def wider(word: str) -> set[str]:
    """All the names that may stand for a string, if it turns out to be a word."""
    if word in ("男", "女"):
        return {word + end for end in "人子士性"}
    if word in ("外", "街"):
        return set(OUTDOORS)
    is_word = senses.of(word) or word in ("孩", "童")
    return {*categories(word), *surroundings(word), *wider_verbs(word)} if is_word else set()


def is_kind_of(whole: str, head: str) -> bool:
    """Whether Cilin files a compound with its last part (卡车), and not apart from it (雪人).

    Names of animals mislead (熊猫, 河马), so those must share a narrower class.
    """

    def classes(word: str) -> set[str]:
        codes = (code for code in senses.of(word) if code.startswith(senses.CONCRETE))
        return {code[: 5 if code[:2] == "Bi" else 4] for code in codes}

    if head == "人":
        return "人" in categories(whole)
    is_cut = len(whole) == 3 and len(head) == 2 and senses.of(whole[:2])  # 外国人 has no 国人
    if head in "书路" and not senses.may_be(whole, "Dk20", "Bn11"):  # 情书, 电路
        return False
    if head == "肉" and senses.may_be(whole[:-1], "Bi"):  # 猪肉
        return True
    is_word = (len(head) == 1 and head in _FREE_NOUNS) or (len(head) > 1 and not is_cut)
    is_plain = is_word and whole[0] not in lexicon.PRIVATIVES
    return is_plain and not classes(whole).isdisjoint(classes(head))


def heads(noun: str) -> list[str]:
    """The last parts of a compound that name its kind: 车 in 卡车, 书 in 历史书, 裙子 in 短裙."""
    parts = [part for part in (noun[1:], noun[2:]) if part]
    if noun != (worn := noun[-1] + "子") and senses.must_be(worn, "Bq", "Bp"):
        parts.append(worn)
    return [part for part in parts if is_kind_of(noun, part) or _is_new_kind(noun, part)]


def _is_new_kind(whole: str, head: str) -> bool:
    """Whether a compound that Cilin lacks is a made thing with its use, stuff or origin."""
    first = whole.removesuffix(head)
    is_filled = senses.may_be(head, "Bp0", "Br0")  # a pot or a dish is one whatever it is made of
    is_stuff = senses.may_be(first, *senses.MATERIALS) and not is_filled
    is_likeness = first in lexicon.PRIVATIVES or is_stuff or head == "城"
    is_known = len(first) > 1 and senses.of(first) and senses.of(head) and not senses.of(whole)
    is_made = is_filled or senses.may_be(head, "Bq", "Bo21", "Dk20", "Cb28", "Bn")
    return bool(is_known) and is_made and first != whole and not is_likeness


def is_described(noun: str) -> bool:
    """Whether the first character only describes the rest: 黑狗, but not 黑板, 老婆 or 紫菜汤."""
    rest = noun[1:]
    if noun[0] not in lexicon.DESCRIPTIONS or not senses.of(rest):
        return False
    if senses.may_be(noun, "A"):
        return not senses.of(noun) or (len(rest) > 1 and senses.must_be(rest, "A"))
    if len(noun) > 2 and senses.of(noun[:2]):
        return False
    return is_kind_of(noun, rest) if senses.of(noun) else senses.may_be(rest, "B")
