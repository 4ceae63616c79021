"""The graph parser's default templates. They name no word or tag of any language."""

from ..templates import Templates
from .labels import LABEL_TEMPLATES


def _with(atom: str, *templates: str) -> list[str]:
    return [f"{template} + {atom}" for template in templates]


def _both(*templates: str) -> list[str]:
    return _with("direction", *templates) + _with("distance", *templates)


_TAGS = "head.tag + dep.tag"

PRUNING_TEMPLATES = Templates(
    {
        "pruning": [
            f"prune: {template}"
            for template in [
                f"{_TAGS} + distance",
                "head.word + dep.tag + direction",
                "head.tag + dep.word + distance",
                f"{_TAGS} + head[-1].tag + dep[1].tag + direction",
                f"{_TAGS} + head[1].tag + dep[-1].tag + direction",
                f"{_TAGS} + head[1].tag + dep[1].tag + direction",
                f"{_TAGS} + head[-1].tag + dep[-1].tag + direction",
                f"{_TAGS} + head.tag_place + count(shape=P) + direction",
                "dep.tag + dep[1].tag + dep.tag_place + distance",
                "head.tag + head[1].word + dep.tag + direction",
            ]
        ]
    }
)

MST_TEMPLATES = (
    Templates(
        {
            "words": [
                *_with("direction", "head.word + head.tag", "head.word + dep.word"),
                *_with("distance", "head.word + head.tag", "dep.word + dep.tag"),
                *_both("head.word + dep.tag", "head.tag + dep.word"),
            ],
            "tags": _with("distance", "head.tag", "dep.tag", _TAGS) + _with("direction", _TAGS),
            "characters": _with(
                "direction",
                f"{_TAGS} + head.suffix1",
                f"{_TAGS} + dep.suffix1",
                f"{_TAGS} + head.prefix1",
                f"{_TAGS} + dep.prefix1",
                "head.suffix1 + dep.suffix1",
                f"{_TAGS} + head.length + dep.length",
            ),
            "context": [
                *_both(
                    *(f"{_TAGS} + {role}[{i}].tag" for role in ("head", "dep") for i in (-1, 1))
                ),
                *_with(
                    "direction",
                    *(f"{_TAGS} + head[{i}].tag + dep[{j}].tag" for i in (-1, 1) for j in (-1, 1)),
                    *(f"{_TAGS} + {role}[{i}].word" for role in ("head", "dep") for i in (-1, 1)),
                    *(
                        f"{_TAGS} + {role}[{i}].tag + {role}[{2 * i}].tag"
                        for role in ("head", "dep")
                        for i in (-1, 1)
                    ),
                ),
            ],
            "between": _with(
                "direction",
                f"{_TAGS} + between.tag",
                f"{_TAGS} + count(shape=P) + count(tag=head)",
                f"{_TAGS} + count(shape=P) + count(tag=dep)",
            ),
            "clauses": _with(
                "count(shape=P) + direction",
                f"{_TAGS} + head.tag_place + dep.tag_place",
                f"{_TAGS} + head.clause_place + dep.clause_place",
                f"{_TAGS} + head.clause_first",
                f"{_TAGS} + dep.clause_first",
                f"{_TAGS} + dep.clause_last",
                f"{_TAGS} + head.clause_mark + dep.clause_mark",
                "head.word + dep.tag",
                "head.tag + dep.word",
            ),
            "siblings": _with(
                "direction",
                f"{_TAGS} + sibling.tag",
                f"{_TAGS} + sibling.word",
                "head.tag + dep.word + sibling.tag",
                "head.word + dep.tag + sibling.tag",
                "dep.word + sibling.word",
                "dep.tag + sibling.tag + distance(sibling, dep)",
            ),
            "edges": _with(
                "direction",
                "head.tag + edge.tag + beyond.tag",
                "head.tag + edge.word",
                "head.tag + beyond.word",
                "head.word + edge.tag",
            )
            + ["head.tag + edge.tag + distance"],
            "grandparents": _with(
                "direction + direction(grand, head)",
                f"{_TAGS} + grand.tag",
                f"{_TAGS} + grand.word",
                "head.tag + dep.word + grand.tag",
                "head.word + dep.tag + grand.tag",
                "dep.word + grand.word",
                f"{_TAGS} + sibling.tag + grand.tag",
            ),
        }
    )
    | LABEL_TEMPLATES
)
