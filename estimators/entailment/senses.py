"""What Cilin knows of a word, by the classes that hold its senses."""

from functools import cache, lru_cache

from ...data.resources.cilin import Cilin
from ...data.text.folding import fold


def _classes(codes: str) -> tuple[str, ...]:
    return tuple(codes.split())


PEOPLE = ("A",)
ANIMATE = ("A", "Bi")
CONCRETE = _classes("A B Cb Dm Dk16 Dk20")  # with places, institutions, letters and books
PLACES = _classes("Be Bn Cb Dm Di02 Bo21 Bo22 Bg01")  # with countries, vehicles and water
MATERIALS = _classes("Bm Bq01 Bq02 Bp16 Bp17 Bp22 Bp35 Br07 Br10 Bg01 Bf01")
# Land, buildings, clothes, tools and furniture, which are no likeness whatever they are made of.
MADE = _classes("Be03 Bn Bo0 Bo1 Bq Cb25 Cb26 Cb27 Bp0 Bp10 Bp11 Bp25 Bp26 Bp27 Bp28 Bp29 Bp30")
MADE += _classes("Bp31 Bp33B Bp34")
EFFECTS = _classes("Je02 Je04 Je07 Je10 Hi61 Ib")  # affecting, helping, harming and ailing
_ZODIAC = "Dd15C"


@cache
def cilin() -> Cilin:
    return Cilin()


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(fold(" ".join(map(" ".join, cilin().lines.values()))).split())


@lru_cache(maxsize=2**16)
def of(word: str) -> tuple[str, ...]:
    """A folded word's codes. Most strings asked about are no words, and are spared a look-up."""
    return cilin().codes(word) if word.replace("着", "著") in _vocabulary() else ()


@lru_cache(maxsize=2**16)
def of_noun(word: str) -> tuple[str, ...]:
    """A noun's codes. A compound that Cilin lacks has those of its last part."""
    if word.endswith("孩"):
        return of("孩子")
    for start in range(max(len(word) - 4, 0), len(word)):
        if codes := of(word[start:]):
            return tuple(code for code in codes if code[0] in "ABCD" and code[:5] != _ZODIAC)
    return ()


@lru_cache(maxsize=2**16)
def of_verb(word: str) -> tuple[str, ...]:
    """A verb's codes. A verb with a result or an object that Cilin lacks has those of its stem."""
    for end in range(min(len(word), 4), 0, -1):
        if codes := [code for code in of(word[:end]) if code[0] in "EFGHIJ"]:
            return tuple(codes)
    return ()


def may_mean(word: str, *classes: str) -> bool:
    return any(code.startswith(classes) for code in of(word))


def may_be(noun: str, *classes: str) -> bool:
    return any(code.startswith(classes) for code in of_noun(noun))


def must_be(noun: str, *classes: str) -> bool:
    return bool(codes := of_noun(noun)) and all(code.startswith(classes) for code in codes)


def may_do(verb: str, *classes: str) -> bool:
    return any(code.startswith(classes) for code in of_verb(verb))


def is_intransitive(verb: str) -> bool:
    """Whether a verb wants no object: it holds one (读书), or names a motion, a sport or a face."""
    holds_object = len(verb) == 2 and must_be(verb[1], "B", "Dk")
    return holds_object or may_mean(verb, "Fb", "Fd", "Hh", "Hj11", "I")
