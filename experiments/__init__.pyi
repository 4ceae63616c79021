from .reports.formats import format_frame as format_frame
from .results import Results as Results
from .running.steps import FoldError as FoldError
from .significance import approximate_randomization as approximate_randomization
from .significance import holm as holm
from .significance import intervals_overlap as intervals_overlap
from .significance import paired_bootstrap as paired_bootstrap
from .study import Study as Study
