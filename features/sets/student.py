"""Templates that pay once there are millions of words to learn from."""

from .mst import MST_TEMPLATES, PRUNING_TEMPLATES
from .tagger import TAGGER_TEMPLATES

# `usual` is a word's usual tags in the training text, which tell of words not yet tagged.
STUDENT_TAGGER_TEMPLATES = TAGGER_TEMPLATES.add(
    "usual_tags",
    "this[-2].usual + this[-1].usual",
    "this[1].usual + this[2].usual",
    "this[-1].usual + this.usual + this[1].usual",
    "this.word + this[-1].usual",
    "this.word + this[1].usual",
    "this.usual + this[1].word",
).with_attribute("usual", {})

# Grand-siblings would take a quarter of the time, and a better first pass saves more.
_FAST_PARSER_TEMPLATES = MST_TEMPLATES.without(
    *(template for template in MST_TEMPLATES["grandparents"] if "sibling" in template)
) | PRUNING_TEMPLATES.add(
    "pruning",
    "prune: head.word + dep.word + direction",
    'prune: head.tag + dep.tag + count(word=",") + dep.clause_first + direction',
    'prune: head.tag + dep.tag + count(word=",") + head.clause_place + dep.tag_place + direction',
    "prune: head.xpos + dep.xpos + head[-1].word + direction",
    "prune: head.xpos + dep.xpos + dep[1].word + distance",
)

# With a word's usual tags beside its predicted one, the parser can overrule the tagger.
STUDENT_PARSER_TEMPLATES = _FAST_PARSER_TEMPLATES.add(
    "usual_tags",
    "head.usual + head.xpos + dep.usual + dep.xpos + direction",
    "head.usual + dep.usual + head[1].usual + direction",
    "head.usual + dep.usual + dep[1].usual + direction",
    "label: head.usual + dep.usual + dep.tag + direction",
).with_attribute("usual", {})
