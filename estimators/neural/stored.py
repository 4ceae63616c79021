"""Rebuild a stored network, and check that its description and weights fit together."""

from collections.abc import Callable, Mapping

import numpy as np
import torch
from torch import nn

from ...data.errors import InputError
from ..storage.state import check_names, check_range, check_shape, conform, require
from .encoders import CharacterEncoder, Description, PretrainedEncoder
from .loop import best_device
from .network import Network
from .quantization import quantize

Weights = Mapping[str, np.ndarray]

_MOST_LAYERS = 1_000
_LISTS = {
    "tags": tuple[str, str],
    "given": str,
    "words": str,
    "relations": str,
    "root_relations": int,
    "inner_relations": int,
}


def load_network[N: nn.Module](
    kind: Callable[[Description], N], description: Description, weights: Weights, precision: str
) -> N:
    with torch.random.fork_rng():
        network = kind(description)
    network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    network.to(best_device(), torch.float32 if precision == "float32" else torch.bfloat16)
    if precision == "int8" and best_device().type == "cpu":
        for encoder in _encoders(network):
            quantize(encoder)
    return network.eval()


def _encoders(network: nn.Module) -> list[CharacterEncoder | PretrainedEncoder]:
    return [m for m in network.modules() if isinstance(m, CharacterEncoder | PretrainedEncoder)]


def check_parser(description: Description, weights: Weights) -> None:
    for name, kind in _LISTS.items():
        conform(description[name], list[kind], f"description_.{name}")
    for name in ("root_relations", "inner_relations"):
        check_range(f"description_.{name}", description[name], 0, len(description["relations"]))
    _check_depth(description["graph_layers"])
    check_network(Network, description, weights)


def _check_depth(layers: int) -> None:
    check_range("description_, as a number of layers,", [layers], 0, _MOST_LAYERS)


def check_network(
    kind: Callable[[Description], nn.Module], description: Description, weights: Weights
) -> None:
    """Build the network with no memory behind it, and compare its shapes with the weights'."""
    for own in (description, *description.get("members", ())):  # an ensemble has members
        config = own.get("encoder", {}).get("config", {})
        _check_depth(config.get("num_hidden_layers", 0))
        # Such a setting can make transformers download a kernel, and run it.
        names_code = any(key.endswith("_implementation") for key in config)
        require(not names_code, "description_ names code for the encoder to run.")
    try:
        with torch.device("meta"):
            network = kind(description)
    except Exception as error:  # what tokenizers raises
        raise InputError(f"description_ describes no network ({error!s:.100}).") from None
    expected = network.state_dict()
    check_names("weights_", weights, set(expected))
    for name, tensor in expected.items():
        check_shape(f"weights_[{name!r}]", weights[name], *tensor.shape)
        require(weights[name].dtype.kind in "biuf", f"weights_[{name!r}] must hold numbers.")
    for encoder in (e for e in _encoders(network) if isinstance(e, PretrainedEncoder)):
        special = [encoder.opening, encoder.closing, encoder.unknown]
        tokens = conform(special, list[int], "description_.special_tokens")
        check_range("description_.special_tokens", tokens, 0, encoder.model.config.vocab_size)
