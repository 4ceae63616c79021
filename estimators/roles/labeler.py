"""`RoleLabeler`: a target and its frame to named role spans."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, islice
from numbers import Real
from typing import Any, Self

import numpy as np
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted

from ...data.errors import InputError, SampleError, check_integer, check_option, unknown_name
from ...data.files import StrPath
from ...data.formats.frames.files import read_frames
from ...data.formats.frames.inventory import Inventory, as_inventory
from ...data.progress import progress
from ...data.resources.wordlists import check_word_lists, record_word_lists
from ...data.types.frame import Frame, Role, as_frames
from ...data.types.samples import as_sentences
from ...data.types.sentence import TREE_LAYERS, Sentence
from ...features.attributes.window import Window
from ...features.sets.roles import PAPER_TEMPLATES, ROLE_TEMPLATES
from ...features.templates.compiler import Features, compile_templates
from ...features.templates.groups import Templates
from ...features.templates.language import parse_template
from ..base import Estimator, all_or_nothing, epoch_order
from ..learning.online import Weights
from ..storage.persistence import shared_analyzer
from ..storage.state import require
from ..templated import check_weight_table
from ..validation import check_weights
from .choices import Chooser, fit_chooser
from .crf import CRF, fit_crf, role_tags
from .likelihood import Trainer
from .parsing import complete, has_other_scheme
from .parts import FRAME, SCOPE, SPAN, WORD, Sample
from .predicates import find_predicates
from .selection import select_roles
from .spans import PLACE_COUNT, likely_spans, train_spans

_BATCH = 500  # frames that go through the kernels together
_UNNAMED = "role"


class RoleLabeler(Estimator):
    """Finds and names the role spans of a target word.

    A sample is a `Frame`. A sentence that lacks a tree is parsed with the bundled analyzer, and
    keeps its words. A frame that lacks a name gets one, if the training frames had names.

    Parameters
    ----------
    templates : Templates, dict or str, optional
        "T1" to "T24" name the paper's. See `default_templates`.
    structure : {"spans", "chain", "tree"}, default="spans"
        What finds the spans: a semi-Markov CRF, CRFsuite's linear chain, or a CRF over the
        dependency tree. A classifier that all frames share then names them.
    per_frame : bool, default=False
        As in the paper, train a chain or tree for each frame, with the roles' names in its tags.
        A frame that training lacked backs off to "spans".
    inventory : path or mapping, optional
        `frame_info.json`, or each frame's roles. No others are predicted. It takes effect without
        a new `fit`.
    threshold : float, default=0.2
        For "spans": lower finds more roles, and higher finds surer ones.
    epochs : int, default=8
        For "spans" and the classifiers.
    l2 : float, default=0.1
    max_iter : int, default=60
        The penalty on squared weights, and the most L-BFGS iterations, for "chain" and "tree".
    hash_bits : int, default=22
        Each weight table has 2**hash_bits slots.
    random_state : int, RandomState or None, default=0
    verbose : bool, default=False
        Show progress on standard error.

    Examples
    --------
    >>> gold = [Frame(["我", "买", "书"], 1, "购买", [(0, 1, "买方"), (2, 3, "商品")])] * 5
    >>> print(RoleLabeler().fit(gold).predict([Frame(["他", "买", "菜"], 1)])[0])
    [他 买方]【买】[菜 商品]
    """

    default_templates = ROLE_TEMPLATES
    _metric = "roles"

    templates_: Templates
    hash_bits_: int
    word_lists_: dict[str, str]
    other_scheme_: bool
    roles_: Chooser
    frames_: Chooser | None
    weights_: Weights | None
    crfs_: dict[str | None, CRF]

    def __init__(
        self,
        *,
        templates: Any = None,
        structure: str = "spans",
        per_frame: bool = False,
        inventory: Any = None,
        threshold: float = 0.2,
        epochs: int = 8,
        l2: float = 0.1,
        max_iter: int = 60,
        hash_bits: int = 22,
        random_state: Any = 0,
        verbose: bool = False,
    ) -> None:
        self.templates = templates
        self.structure = structure
        self.per_frame = per_frame
        self.inventory = inventory
        self.threshold = threshold
        self.epochs = epochs
        self.l2 = l2
        self.max_iter = max_iter
        self.hash_bits = hash_bits
        self.random_state = random_state
        self.verbose = verbose

    def check_templates(self) -> Templates:
        """The templates that `fit` would use. A misspelt name raises `InputError`."""
        templates = self.default_templates if self.templates is None else self.templates
        if isinstance(templates, str):
            if templates not in PAPER_TEMPLATES:
                raise unknown_name("set of templates", templates, PAPER_TEMPLATES)
            templates = PAPER_TEMPLATES[templates]
        if not isinstance(templates, Templates):
            templates = Templates(templates)
        check_integer("hash_bits", self.hash_bits, 8, 28)
        for template in compile_templates(templates, SCOPE, self.hash_bits).templates[FRAME]:
            if any(atom.name == "frame" for atom in template.atoms):
                raise InputError(f"The template '{template}' reads the frame that it is to find.")
        return templates

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn from gold frames: `y`, or `X` itself when `y` is left out.

        `sample_weight` is how often, on average, an epoch visits each sample.
        """
        with all_or_nothing(self):
            self._fit(X, y, sample_weight)
        return self

    def _fit(self, X: Any, y: Any, sample_weight: Any) -> None:
        self._check_params()
        templates, gold = self.check_templates(), _gold(X, y)
        weights = check_weights(sample_weight, len(gold))
        gold = [frame for frame, weight in zip(gold, weights, strict=True) if weight]
        weights = weights[weights > 0]
        self.templates_, self.hash_bits_ = self._complete(templates), int(self.hash_bits)
        self.word_lists_ = record_word_lists(self._features.builtin_attributes)
        self.other_scheme_ = 2 * sum(has_other_scheme(f.sentence) for f in gold) > len(gold)
        gold = self._with_trees(gold)
        if not any(Window(frame).roles for frame in gold):
            raise InputError("RoleLabeler cannot be fitted on frames with no role near a target.")
        trainer = Trainer(self.epochs, check_random_state(self.random_state), self.verbose)
        sample = Sample(gold, self._features)
        self._fit_choosers(gold, sample, weights, trainer)
        self.weights_ = None
        if self.structure == "spans" or self.per_frame:
            self._fit_spans(sample, weights, trainer)
        self.crfs_ = {} if self.structure == "spans" else self._fit_crfs(gold, weights, trainer)

    def predict(self, X: Any) -> list[Frame]:
        """The frames with their roles, which are never read from `X`, and with their trees."""
        check_is_fitted(self, "crfs_")
        self._check_params()
        check_word_lists(self.word_lists_)
        inventory, frames = as_inventory(self.inventory), self._with_trees(as_frames(X))
        if inventory is not None and set(self.roles_[0]).isdisjoint(chain(*inventory.values())):
            raise InputError(f"The inventory has none of the model's roles: {self.roles_[0][:5]}.")
        batches = (frames[start : start + _BATCH] for start in range(0, len(frames), _BATCH))
        return [frame for batch in batches for frame in self._label(batch, inventory)]

    def analyze(self, X: Any) -> list[list[Frame]]:
        """For each sentence, raw or with words, a frame for each predicate that has a role."""
        check_is_fitted(self, "crfs_")
        sentences = as_sentences(X)
        texts = [sentence for sentence in sentences if sentence.words is None]
        cut = iter(shared_analyzer("gsd")[0].predict(texts) if texts else ())
        sentences = self._parse([next(cut) if s.words is None else s for s in sentences])
        frames = [[Frame(s, target) for target in find_predicates(s)] for s in sentences]
        found = iter(self.predict(list(chain.from_iterable(frames))))
        return [[frame for frame in islice(found, len(own)) if frame.roles] for own in frames]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.one_d_array = False, True
        return tags

    @staticmethod
    def _read_gold(path: StrPath, encoding: str) -> tuple[list[Frame], None]:
        return read_frames(path, encoding=encoding), None

    def _check_state(self) -> None:
        check_integer("hash_bits_", self.hash_bits_, 8, 28)
        self.roles_.check("roles_", self.hash_bits_)
        if self.frames_ is not None:
            self.frames_.check("frames_", self.hash_bits_)
        if self.weights_ is None:
            require(None in self.crfs_, "neither weights_ nor crfs_ finds every frame's spans.")
        else:
            check_weight_table("weights_", self.weights_, 2**self.hash_bits_ + PLACE_COUNT)
        for crf in self.crfs_.values():
            crf.check("crfs_")

    def _stored_params(self) -> dict[str, Any]:
        """A model file holds the inventory itself, so that it does not depend on its file."""
        return self.get_params(deep=False) | {"inventory": as_inventory(self.inventory)}

    def _complete(self, templates: Templates) -> Templates:
        """A kind of part with no template takes the default's. Only spans may go without."""
        given = {parse_template(template).prefix for template in templates.flat()}
        for prefix in ("", "role", "frame"):
            if prefix not in given:
                defaults = [t for t in ROLE_TEMPLATES.flat() if parse_template(t).prefix == prefix]
                templates = templates.add(f"default_{prefix or 'word'}", *defaults)
        return templates

    def _check_params(self) -> None:
        check_option("structure", self.structure, ("spans", "chain", "tree"))
        check_option("per_frame", self.per_frame, (False, True))
        if self.per_frame and self.structure == "spans":
            raise InputError("per_frame=True needs structure='chain' or structure='tree'.")
        check_integer("epochs", self.epochs, 1)
        check_integer("max_iter", self.max_iter, 1)
        for name, low, high in (("threshold", 0.01, 1), ("l2", 1e-6, 1e6)):
            if not (isinstance(value := getattr(self, name), Real) and low <= float(value) <= high):
                raise InputError(f"{name} must be a number from {low} to {high:g}; got {value!r}.")
        as_inventory(self.inventory)

    @property
    def _features(self) -> Features:
        return compile_templates(self.templates_, SCOPE, self.hash_bits_)

    @property
    def _crf_features(self) -> Features:
        """The templates over words. A CRF lists its features, so their hashes keep all 32 bits."""
        if "words" not in self.templates_.compiled:
            words = {"words": list(map(str, self._features.templates[WORD]))}
            only = Templates(words, self.templates_.attributes)
            self.templates_.compiled["words"] = Features(only, SCOPE, 32)
        return self.templates_.compiled["words"]

    def _parse(self, sentences: list[Sentence]) -> list[Sentence]:
        """Each sentence with a tree in the scheme of the training trees."""
        for row, sentence in enumerate(sentences):
            if has_other_scheme(sentence) != self.other_scheme_:
                if self.other_scheme_ and sentence.words:
                    raise SampleError(
                        row,
                        "lacks a tree like the training trees, which are not in "
                        "Universal Dependencies. Parse it with the parser that made those.",
                    )
                sentences[row] = sentence.without(*TREE_LAYERS)
        return complete(sentences)

    def _with_trees(self, frames: Sequence[Frame]) -> list[Frame]:
        sentences = self._parse([frame.sentence for frame in frames])
        pairs = zip(frames, sentences, strict=True)
        return [frame if s is frame.sentence else frame.replace(sentence=s) for frame, s in pairs]

    def _fit_choosers(
        self, gold: list[Frame], sample: Sample, weights: np.ndarray, trainer: Trainer
    ) -> None:
        roles = [window.roles for window in sample.windows]
        names = [role.name for role in chain.from_iterable(roles)]
        visits = np.repeat(weights, list(map(len, roles)))
        features = sample.role_features(roles)
        self.roles_ = fit_chooser(*features, names, visits, self.hash_bits_, trainer, "roles")
        self.frames_ = None
        if rows := [row for row, frame in enumerate(gold) if frame.name]:
            (slots, keys), names = sample.frame_features(), [gold[row].name or "" for row in rows]
            examples = slots[rows], [keys[row] for row in rows], names
            self.frames_ = fit_chooser(*examples, weights[rows], self.hash_bits_, trainer, "frames")

    def _fit_spans(self, sample: Sample, weights: np.ndarray, trainer: Trainer) -> None:
        lasts = np.zeros(sample.contexts.bounds[-1], np.int32)
        for start, window in zip(sample.contexts.bounds, sample.windows, strict=False):
            for role in window.roles:
                lasts[start + role.start] = role.end
        plans = sample.plans[WORD], sample.plans[SPAN]
        size, count = 2**self.hash_bits_ + PLACE_COUNT, sum(len(plan.templates) for plan in plans)
        arguments = *plans, sample.batch, lasts
        self.weights_ = trainer.run(train_spans, arguments, size, count, weights, "spans")

    def _fit_crfs(
        self, gold: list[Frame], weights: np.ndarray, trainer: Trainer
    ) -> dict[str | None, CRF]:
        """A CRF for each frame's name; or one of boundaries only, under None."""
        groups = defaultdict(list)
        for row in np.sort(epoch_order(weights / weights.mean(), trainer.random)):
            groups[gold[row].name or "" if self.per_frame else None].append(gold[row])
        crfs = {}
        for name, frames in progress(groups.items(), "RoleLabeler CRFs", show=self.verbose):
            sample, tags = Sample(frames, self._crf_features), []
            for window in sample.windows:
                roles = [r if self.per_frame else replace(r, name=_UNNAMED) for r in window.roles]
                tags += role_tags(roles, len(window))
            is_chain = self.structure == "chain"
            crfs[name] = fit_crf(is_chain, sample.sequences(), tags, self.l2, self.max_iter)
        return crfs

    def _label(self, frames: list[Frame], inventory: Inventory | None) -> list[Frame]:
        frames, groups = self._identify(frames, inventory), defaultdict(list)
        for row, frame in enumerate(frames):
            groups[name if (name := frame.name or "") in self.crfs_ else None].append(row)
        every = inventory and set(chain.from_iterable(inventory.values()))
        for name, rows in groups.items():
            chosen = [frames[row] for row in rows]
            allowed = [inventory.get(f.name or "", every) if inventory else None for f in chosen]
            if name is None:
                windows, found = self._shared_roles(chosen, allowed)
            else:
                windows, found = self._crf_roles(name, chosen, allowed[0])
            for row, window, roles in zip(rows, windows, found, strict=True):
                frames[row] = frames[row].replace(roles=window.in_sentence(roles))
        return frames

    def _identify(self, frames: list[Frame], inventory: Inventory | None) -> list[Frame]:
        """Name the frames that lack a name."""
        unknown = [frame for frame in frames if frame.name is None]
        if not unknown or self.frames_ is None:
            return frames
        chooser = self.frames_
        listed = None if set(chooser.labels).isdisjoint(inventory or ()) else inventory
        features = Sample(unknown, self._features).frame_features()
        best = chooser.chances(*features, [listed] * len(unknown), self.hash_bits_).argmax(axis=1)
        names = (chooser.labels[label] for label in best)
        return [frame if frame.name else frame.replace(name=next(names)) for frame in frames]

    def _crf_roles(
        self, name: str | None, frames: list[Frame], allowed: Collection[str] | None
    ) -> tuple[list[Window], list[list[Role]]]:
        sample = Sample(frames, self._crf_features)
        return sample.windows, self.crfs_[name].predict(sample.sequences(), allowed)

    def _shared_roles(
        self, frames: list[Frame], allowed: Sequence[Collection[str] | None]
    ) -> tuple[list[Window], list[list[Role]]]:
        if self.frames_ is None:  # training had no names, so a name must change nothing
            frames = [frame.replace(name=None) if frame.name else frame for frame in frames]
        sample, chooser = Sample(frames, self._features), self.roles_
        spans, least = [[] for _ in frames], 0.0
        if self.weights_ is None:
            spans = self._crf_roles(None, frames, None)[1]
        else:
            least, table = self.threshold, self.weights_.table
            plans = sample.plans[WORD], sample.plans[SPAN]
            rows, chances = likely_spans(
                *plans, table, self.weights_.scale, sample.batch, float(least)
            )
            for (row, first, last), chance in zip(rows.tolist(), chances.tolist(), strict=True):
                spans[row].append(Role(first - 1, last, _UNNAMED, min(chance, 1.0)))
        limits = [names for names, own in zip(allowed, spans, strict=True) for _ in own]
        chances = chooser.chances(*sample.role_features(spans), limits, self.hash_bits_)
        by_frame = np.split(chances, np.cumsum(list(map(len, spans)))[:-1])
        found = [
            select_roles(own, names, chooser.labels, least)
            for own, names in zip(spans, by_frame, strict=True)
        ]
        return sample.windows, found


def _gold(X: Any, y: Any) -> list[Frame]:
    """Each sample of `X`, with the roles of `y`, and with its name too if `X` has none."""
    gold = as_frames(X)
    if not gold:
        raise InputError("RoleLabeler cannot be fitted on no samples.")
    targets = gold if y is None else as_frames(y, "y")
    if len(targets) != len(gold):
        raise InputError(f"X has {len(gold)} samples but y has {len(targets)}.")
    for row, (sample, target) in enumerate(zip(gold, targets, strict=True)):
        if target.roles is None:
            raise SampleError(row, "has no gold roles. Pass annotated frames as X or y.")
        if (sample.sentence.words, sample.target) != (target.sentence.words, target.target):
            raise SampleError(row, "has different words or targets in X and y.")
        if y is not None:
            gold[row] = sample.replace(name=sample.name or target.name, roles=target.roles)
    return gold
