"""The training loop, with a checkpoint after each epoch."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import joblib
import numpy as np
import torch
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ...data.errors import InputError
from ...data.files import write_whole
from ...data.progress import progress
from ...data.types.sentence import Sentence
from ..base import epoch_order, index_labels
from ..dependency.pieces import cut_pieces, piece_heads
from ..sequence.tags import relation_names, tag_pairs
from .encoders import Description, PretrainedEncoder, load_pretrained
from .examples import given_words, length_batches
from .network import Example, Network
from .settings import Settings

BATCH_UNITS = 640
HEAD_RATE = 1.5e-3
ENCODER_RATE = 1.2e-4  # for a pretrained encoder's top layer
LAYER_DECAY = 0.9  # each layer below learns this much more slowly


Trained = tuple[Description, dict[str, np.ndarray]]  # a network and its weights


class GoldExample(NamedTuple):
    example: Example
    sentence: Sentence
    tags: np.ndarray
    relations: np.ndarray


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def train(
    settings: Settings, sentences: list[Sentence], weights: np.ndarray, earlier: Trained | None
) -> Trained:
    """Fit a new network, or go on from an earlier one."""
    seed = check_random_state(settings.random_state).randint(2**31)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        description, network, gold = _prepare(settings, sentences, earlier)
        random = np.random.RandomState(seed)
        lengths = np.array([len(item.example.units) for item in gold])
        epochs = settings.epochs or (8 if network.pretrained else 40)
        plan = [_epoch_batches(lengths, weights, random) for _ in range(epochs)]
        params = {**settings._asdict(), "checkpoint": None, "verbose": None}
        identity = joblib.hash((repr(params), repr(sentences), weights.tolist(), earlier))
        _run(settings, network, gold, plan, str(identity), seed)
    state = network.state_dict()
    return description, {name: _compact(tensor) for name, tensor in state.items()}


def _compact(tensor: Tensor) -> np.ndarray:
    return (tensor.half() if tensor.is_floating_point() else tensor).cpu().numpy()


def _frequent(entries: Iterable[str]) -> list[str]:
    return sorted(entry for entry, count in Counter(entries).items() if count > 1)


def _prepare(
    settings: Settings, sentences: list[Sentence], earlier: Trained | None
) -> tuple[Description, Network, list[GoldExample]]:
    examples = list(map(given_words, sentences))
    description, encoder = (dict(earlier[0]), None) if earlier else _describe(settings, examples)
    pairs = [pair for sentence in sentences for pair in tag_pairs(sentence)]
    tag_numbers = _add_labels(description, "tags", pairs)
    named = [relation for sentence in sentences for relation in relation_names(sentence)]
    relation_numbers = _add_labels(description, "relations", named)
    at_root = np.array([head == 0 for sentence in sentences for head in sentence.require("heads")])
    for place, chosen in (("root_relations", at_root), ("inner_relations", ~at_root)):
        description[place] = sorted({*description[place], *relation_numbers[chosen].tolist()})
    network = Network(description, encoder)
    if earlier:
        for name, tensor in network.state_dict().items():
            learned = torch.tensor(earlier[1][name])
            tensor[: len(learned)] = learned  # the rows of new labels come last
    cuts = np.cumsum(list(map(len, sentences)))[:-1]
    layers = np.split(tag_numbers, cuts), np.split(relation_numbers, cuts)
    gold = list(map(GoldExample, examples, sentences, *layers))
    return description, network.to(best_device()).train(), gold


def _describe(
    settings: Settings, examples: list[Example]
) -> tuple[Description, PretrainedEncoder | None]:
    """A new network with no labels yet, and its encoder if that is pretrained."""
    description: Description = {
        "scorer": settings.scorer,
        "graph_layers": settings.graph_layers,
        "tags": [],
        "given": sorted({t for e in examples for t in e.tags}) if settings.use_tags else [],
        "relations": [],
        "root_relations": [],
        "inner_relations": [],
        "words": [],
    }
    if settings.encoder == "bilstm":
        description["encoder"] = {"units": _frequent(u for e in examples for u in e.units)}
        description["words"] = _frequent(word for e in examples for word in e.words)
        return description, None
    description["encoder"], encoder = load_pretrained(str(settings.encoder))
    return description, encoder


def _add_labels(description: Description, kind: str, labels: Sequence[object]) -> np.ndarray:
    """Append the new tags or relations to the description, and number them all."""
    classes, numbers = index_labels(labels, kind)
    description[kind] = list(dict.fromkeys([*description[kind], *classes]))
    return np.array(list(map(description[kind].index, classes)))[numbers]


def _epoch_batches(
    lengths: np.ndarray, weights: np.ndarray, random: np.random.RandomState
) -> list[np.ndarray]:
    order = epoch_order(weights * (lengths > 0), random)
    pools = np.array_split(order, len(order) // 1000 + 1)
    batches = [pool[b] for pool in pools for b in length_batches(lengths[pool], BATCH_UNITS)]
    return [batches[number] for number in random.permutation(len(batches))]


def _optimizer(network: Network) -> torch.optim.Optimizer:
    top = getattr(getattr(network.encoder, "model", None), "config", None)
    groups: dict[float, list[Tensor]] = {}
    for name, parameter in network.named_parameters():
        rate = HEAD_RATE
        if top is not None and name.startswith("encoder."):
            layer = re.search(r"\.(\d+)\.", name)  # as in encoder.model.encoder.layer.7.output
            depth = top.num_hidden_layers - 1 - (int(layer[1]) if layer else 0)
            rate = ENCODER_RATE * LAYER_DECAY**depth
        if parameter.requires_grad:
            groups.setdefault(rate, []).append(parameter)
    options = [{"params": group, "lr": rate, "peak": rate} for rate, group in groups.items()]
    return torch.optim.AdamW(options, betas=(0.9, 0.98), fused=True)


def _run(
    settings: Settings,
    network: Network,
    gold: list[GoldExample],
    plan: list[list[np.ndarray]],
    identity: str,
    seed: int,
) -> None:
    optimizer = _optimizer(network)
    checkpoint = (
        None if settings.checkpoint is None else Path(settings.checkpoint, f"{identity}.pt")
    )
    done = 0 if checkpoint is None else _resume(checkpoint, network, optimizer)
    steps = sum(map(len, plan))
    step = sum(map(len, plan[:done]))
    for epoch in range(done, len(plan)):
        torch.manual_seed(seed + epoch)
        for batch in progress(plan[epoch], f"Epoch {epoch + 1}/{len(plan)}", show=settings.verbose):
            step += 1
            share = min(step / (0.06 * steps), (steps - step + 1) / (0.94 * steps), 1)
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * share
            with torch.autocast(
                best_device().type, torch.bfloat16, settings.precision != "float32"
            ):
                loss = _loss(network, [gold[number] for number in batch])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimizer.step()
            optimizer.zero_grad()
        if checkpoint is not None:
            with write_whole(checkpoint, "wb") as file:
                torch.save((epoch + 1, network.state_dict(), optimizer.state_dict()), file)


def _resume(checkpoint: Path, network: Network, optimizer: torch.optim.Optimizer) -> int:
    """Restore the last finished epoch, and return how many there were."""
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if not checkpoint.exists():
        return 0
    try:
        epochs, weights, moments = torch.load(checkpoint, best_device(), weights_only=True)
    except Exception as error:
        raise InputError(f"The checkpoint {checkpoint} is damaged; delete it. ({error})") from None
    network.load_state_dict(weights)
    optimizer.load_state_dict(moments)
    return epochs


def _loss(network: Network, batch: Sequence[GoldExample]) -> Tensor:
    examples = [item.example for item in batch]
    units = network.unit_states([example.units for example in examples])
    words = network.word_states(units, examples)

    def tensor(rows: Iterable[ArrayLike]) -> Tensor:
        return torch.from_numpy(np.concatenate(list(rows))).long().to(units.device)

    starts = tensor(np.isin(np.arange(len(e.units)), e.starts) for e in examples).float()
    sentences = [item.sentence for item in batch]
    heads = tensor(
        piece_heads(s, piece) for s in sentences for piece in cut_pieces(s.require("words"))
    )
    relations = network.relation_scores(
        words, [sentence.require("heads") for sentence in sentences]
    )
    return (
        2 * binary_cross_entropy_with_logits(network.word_start(units)[:, 0].float(), starts)
        + cross_entropy(network.tag(words).float(), tensor(item.tags for item in batch))
        + cross_entropy(relations, tensor(item.relations for item in batch))
        + sum(cross_entropy(scores, heads) for scores in network.arc_scores(words, examples))
    )
