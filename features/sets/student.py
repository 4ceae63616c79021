"""Templates that pay once there are millions of words to learn from."""

from .mst import MST_TEMPLATES, PRUNING_TEMPLATES
from .segmenter import SEGMENTER_TEMPLATES
from .tagger import TAGGER_TEMPLATES

# `surname` marks the common ones, and `given` is how likely a character is to end a name.
STUDENT_SEGMENTER_TEMPLATES = SEGMENTER_TEMPLATES.add(
    "names",
    "this.surname + this[2].given + this[2].jieba_cut",
    "this[-1].surname + this.char + this[1].given + this[1].jieba_cut",
    "this[-2].surname + this[-1].char + this.given + this.jieba_cut",
    "this[-2].surname + this[-1].given + this.given + this.jieba_cut",
    "this[-3].surname + this[-1].given + this[-1].jieba_cut + this.given",
)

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

# 被 may hang from the agent, where no role of the subject's arc reaches it.
_WITH_PASSIVES = _FAST_PARSER_TEMPLATES.add(
    "passives",
    "label: dep.tag + direction + count(xpos=LB) + count(xpos=SB) + count(xpos=BA)",
    "label: dep.tag + direction + dep[1].word",
    "label: dep.tag + direction + dep[-1].word",
)

# With a word's usual tags beside its predicted one, the parser can overrule the tagger.
STUDENT_PARSER_TEMPLATES = _WITH_PASSIVES.add(
    "usual_tags",
    "head.usual + head.xpos + dep.usual + dep.xpos + direction",
    "head.usual + dep.usual + head[1].usual + direction",
    "head.usual + dep.usual + dep[1].usual + direction",
    "label: head.usual + dep.usual + dep.tag + direction",
).with_attribute("usual", {})
