from .sets.mst import MST_TEMPLATES as MST_TEMPLATES
from .sets.mst import PRUNING_TEMPLATES as PRUNING_TEMPLATES
from .sets.segmenter import SEGMENTER_TEMPLATES as SEGMENTER_TEMPLATES
from .sets.tagger import TAGGER_TEMPLATES as TAGGER_TEMPLATES
from .templates import Templates as Templates
