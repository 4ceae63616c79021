"""The default templates that name the arcs of a finished tree."""

from ..templates.groups import Templates

_ARC = "head.tag + dep.tag + direction"

LABEL_TEMPLATES = Templates(
    {
        "labels": [
            f"label: {template}"
            for template in [
                "dep.tag + direction",
                "head.tag + dep.tag + distance",
                "head.xpos + dep.xpos + direction",
                "dep.xpos + direction + leftmost.xpos + rightmost.xpos",
                "dep.word + direction",
                "dep.word + head.tag + direction",
                "head.word + dep.tag + direction",
                "head.word + dep.word",
                "dep.suffix1 + dep.tag + direction",
                "dep.prefix1 + dep.tag + direction",
                "head.suffix1 + dep.tag + direction",
                f"{_ARC} + head.length + dep.length",
                f"{_ARC} + dep[-1].tag + dep[1].tag",
                f"{_ARC} + head[-1].word",
                f"{_ARC} + count(shape=P)",
                f"{_ARC} + sibling.tag + outer.tag",
                f"{_ARC} + grand.tag + direction(grand, head)",
                f"{_ARC} + leftmost.tag + rightmost.tag",
                f"{_ARC} + left.tag + right.tag",
                *(
                    f"dep.tag + direction + {role}.word"
                    for role in ("sibling", "outer", "leftmost", "rightmost", "left", "right")
                ),
            ]
        ]
    }
)
