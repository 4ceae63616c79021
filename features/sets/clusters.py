"""Templates over induced word clusters, for each estimator that gains from them."""

from ..templates import Templates

CLUSTER_SIZES = {"coarse": 64, "fine": 512}

_LABELS = [
    "label: dep.fine + head.tag + direction",
    "label: head.fine + dep.tag + direction",
    "label: head.coarse + dep.coarse + direction",
]

CLUSTER_TEMPLATES = {
    "Tagger": Templates(
        {
            "clusters": [
                *(f"this[{i}].fine" for i in (-1, 0, 1)),
                "this[-1].coarse + this.coarse",
                "this.coarse + this[1].coarse",
                "this[1].coarse + this[2].coarse",
            ]
        }
    ),
    "MSTParser": Templates(
        {
            "clusters": [
                "head.coarse + dep.coarse + distance",
                "head.fine + dep.fine + direction",
                "head.fine + dep.tag + distance",
                "head.tag + dep.fine + distance",
                "head.word + dep.coarse + direction",
                "head.coarse + dep.word + direction",
                "head.tag + dep.tag + same(coarse) + same(fine) + direction",
                "head.coarse + dep.coarse + sibling.tag + direction",
                "head.tag + dep.coarse + sibling.coarse + direction",
                *_LABELS,
            ]
        }
    ),
    "TransitionParser": Templates({"clusters": _LABELS}),
}
