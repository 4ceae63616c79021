"""`TransitionParser`: builds a tree from left to right, with a stack."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...data.errors import InputError, check_integer, check_option
from ...data.sentence import TREE_LAYERS
from ...features.kernel import WORD, Encoded
from ...features.language import Scope
from ...features.sets.transition import TRANSITION_TEMPLATES
from ...features.tokens import word_attributes
from ..dependency.base import TemplateParser
from ..dependency.labelling import LABEL_KIND
from ..learning.beam import UPDATES, Ints
from ..templated import check_table
from .projective import make_projective
from .search import Search, predict_heads, train_heads
from .systems import ACTIONS, STATE_KIND, SYSTEMS

ORACLES = ("auto", "static", "dynamic")
WIDEST_BEAM = 256


class TransitionParser(TemplateParser):
    default_templates = TRANSITION_TEMPLATES
    _scope = Scope((STATE_KIND, LABEL_KIND), word_attributes(*TREE_LAYERS), first=("tag",))

    def __init__(
        self,
        *,
        templates: Any = None,
        system: str = "arc-eager",
        beam: int = 8,
        oracle: str = "auto",
        update: str = "max-violation",
        learner: str = "arow",
        epochs: int = 8,
        hash_bits: int = 22,
        random_state: Any = 0,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.templates = templates
        self.system = system
        self.beam = beam
        self.oracle = oracle
        self.update = update
        self.learner = learner
        self.epochs = epochs
        self.hash_bits = hash_bits
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _search(self) -> Search:
        check_option("system", self.system, SYSTEMS)
        check_integer("beam", self.beam, 1, WIDEST_BEAM)
        check_option("oracle", self.oracle, ORACLES)
        check_option("update", self.update, UPDATES)
        eager = self.system == "arc-eager"
        if self.oracle == "dynamic" and not eager:
            raise InputError("oracle='dynamic' needs system='arc-eager'. Set oracle='static'.")
        static = self.oracle == "static" or not eager
        plan = self._features.plans[0]
        reach = int(np.abs(plan.atoms[plan.atoms[:, 0] == WORD, 4]).max(initial=0))
        return Search(plan, reach, eager, static, int(self.beam), self.update == "early")

    def _fit_heads(
        self, batch: Encoded, heads: Ints, weights: np.ndarray, random: np.random.RandomState
    ) -> None:
        arguments = self._search(), batch, heads
        make_projective(batch, heads)
        size = 2**self.hash_bits + len(ACTIONS)
        self.weights_ = self._learn(train_heads, arguments, size, weights, random, what="heads")

    def _head_finder(self) -> Callable[[Encoded], Ints]:
        table = check_table(self.weights_, 2**self.hash_bits_ + len(ACTIONS))
        return partial(predict_heads, self._search(), table)
