"""Train the pointer network on chunks of characters, and predict such chunks."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ....data.types.chunk import Chunk, ChunkedPair
from ...fitting import index_labels
from ..encoders import Description, describe_encoder, frequent
from ..examples import length_batches
from ..loop import best_device, plan_epochs, run_epochs, seeded
from ..settings import PointerSettings
from .features import FEATURES
from .network import Ensemble, PointerNetwork, best_boundaries
from .texts import UnitText, read_pairs

BATCH_UNITS = 8_000  # in prediction
TYPE_WEIGHT = 0.1  # of the type's loss, against the boundaries'


def train(
    settings: Sequence[PointerSettings], gold: list[ChunkedPair], weights: np.ndarray
) -> tuple[Description, dict[str, np.ndarray]]:
    """One network for each of the `settings`. Several make an `Ensemble`."""
    pairs = read_pairs((pair.premise, pair.hypothesis) for pair in gold)
    members = [_train_network(own, pairs, gold, weights) for own in settings]
    if len(members) == 1:
        return members[0]
    arrays = {
        f"members.{number}.{name}": array
        for number, (_, own) in enumerate(members)
        for name, array in own.items()
    }
    return {"members": [description for description, _ in members]}, arrays


def _train_network(
    settings: PointerSettings,
    pairs: list[tuple[UnitText, UnitText]],
    gold: list[ChunkedPair],
    weights: np.ndarray,
) -> tuple[Description, dict[str, np.ndarray]]:
    """Each chunk is an example, and the chunks of one pair share its weight."""
    counts = np.array([len(pair.chunks) for pair in gold])
    rows = np.repeat(np.arange(len(gold)), counts)
    chunks = [chunk for pair in gold for chunk in pair.chunks]
    types, type_numbers = index_labels([chunk.type for chunk in chunks], "types of chunk")
    boundaries = np.array(
        [
            (*pairs[row][0].to_units(chunk.premise), *pairs[row][1].to_units(chunk.hypothesis))
            for row, chunk in zip(rows, chunks, strict=True)
        ]
    )
    with seeded(settings.random_state) as seed:
        sides = [side for pair in pairs for side in pair]
        units = (unit for side in sides for unit in side.units)
        encoder_description, encoder = describe_encoder(settings.encoder, units)
        description = {
            "encoder": encoder_description,
            "attention": bool(settings.attention),
            "joint": bool(settings.attention) and encoder is not None,
            "soft": True,
            "tags": frequent(tag for side in sides for tag in side.tags),
            "features": {
                name: frequent(value for side in sides for value in side.features[name])
                for name in FEATURES
            },
            "types": types,
        }
        network = PointerNetwork(description, encoder).to(best_device()).train()

        def loss_of(batch: np.ndarray) -> Tensor:
            wanted = torch.tensor(boundaries[batch], device=best_device())
            steps, type_scores = network(_sentences(pairs, rows[batch]))
            type_loss = cross_entropy(type_scores, wanted.new_tensor(type_numbers[batch]))
            return cross_entropy(steps.flatten(0, 1), wanted.flatten()) + TYPE_WEIGHT * type_loss

        epochs = settings.epochs or (8 if encoder is None else 3)
        plan = plan_epochs(_lengths(pairs)[rows], weights[rows] / counts[rows], epochs, seed)
        data = repr(gold), weights.tolist()
        return description, run_epochs(network, loss_of, plan, settings, data, seed)


@torch.inference_mode()
def point(network: PointerNetwork | Ensemble, texts: list[tuple[str, str]]) -> list[Chunk]:
    pairs = read_pairs(texts)
    found = {}
    for batch in length_batches(_lengths(pairs), BATCH_UNITS):
        steps, type_scores = network(_sentences(pairs, batch))
        answers = zip(best_boundaries(steps).tolist(), type_scores.argmax(1).tolist(), strict=True)
        for row, (ends, number) in zip(batch.tolist(), answers, strict=True):
            premise, hypothesis = pairs[row]
            spans = premise.to_characters(*ends[:2]), hypothesis.to_characters(*ends[2:])
            found[row] = Chunk(None, network.types[number], *spans)
    return [found[row] for row in range(len(pairs))]


def _lengths(pairs: Sequence[tuple[UnitText, UnitText]]) -> np.ndarray:
    return np.array([len(premise.units) + len(hypothesis.units) for premise, hypothesis in pairs])


def _sentences(pairs: Sequence[tuple[UnitText, UnitText]], rows: np.ndarray) -> list[UnitText]:
    return [side for row in rows for side in pairs[row]]
