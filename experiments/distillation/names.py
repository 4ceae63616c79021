"""What jieba's dictionary tells of Chinese personal names."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from random import Random

from ...data.resources.wordlists import jieba_entries

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏"
    "吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛段雷侯龙史陶黎贺顾毛郝龚邵万钱严"
    "武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳"
)
_RARE = 50  # added to each word's count


def is_name(word: str) -> bool:
    """Whether a folded word has the form of a name of three characters, and is nothing else."""
    tag = jieba_entries().get(word, (0, "nr"))[1]
    return len(word) == 3 and word[0] in SURNAMES and tag.startswith("nr")


def given_name_odds() -> dict[str, int]:
    """From 0 to 7, how much likelier a character is to end a name than to be a word."""
    endings = Counter(name[2] for name in jieba_entries() if is_name(name))
    counts = {
        character: jieba_entries().get(character, (0, ""))[0] + _RARE for character in endings
    }
    odds = {character: math.log10(n / counts[character]) for character, n in endings.items()}
    return {character: min(max(int(2 * x + 8), 0), 7) for character, x in odds.items()}


def iter_names(counts: Counter[str], random: Random) -> Iterator[str]:
    """Made-up names without end. Many hold a word of `counts`, which misleads a segmenter."""
    names = list(filter(is_name, jieba_entries()))
    middles = Counter(name[1] for name in names)
    endings = [name[2] for name in names]
    starts = [surname + middle for surname in SURNAMES for middle in middles]
    weightings = (
        [middles[start[1]] for start in starts],
        [middles[start[1]] * math.sqrt(counts[start[1]]) for start in starts],
        [math.sqrt(middles[start[1]] * counts[start]) for start in starts],
    )
    totals = [list(accumulate(weights)) for weights in weightings if any(weights)]
    while True:
        for total in totals:
            (start,) = random.choices(starts, cum_weights=total)
            if is_name(name := start + random.choice(endings)):
                yield name
        if (name := random.choice(SURNAMES) + random.choice(endings)) not in jieba_entries():
            yield name
