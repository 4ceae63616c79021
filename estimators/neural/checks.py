"""Check that a stored network's description and weights fit together."""

from collections.abc import Mapping

import numpy as np
import torch

from ...data.errors import InputError
from ..storage.state import check_names, check_range, check_shape, conform, require
from .encoders import Description, PretrainedEncoder
from .network import Network

_MOST_LAYERS = 1_000
_LISTS = {
    "tags": tuple[str, str],
    "given": str,
    "words": str,
    "relations": str,
    "root_relations": int,
    "inner_relations": int,
}


def check_network(description: Description, weights: Mapping[str, np.ndarray]) -> None:
    """Build the network with no memory behind it, and compare its shapes with the weights'."""
    for name, kind in _LISTS.items():
        conform(description[name], list[kind], f"description_.{name}")
    for name in ("root_relations", "inner_relations"):
        check_range(f"description_.{name}", description[name], 0, len(description["relations"]))
    config = description["encoder"].get("config", {})
    depths = [description["graph_layers"], config.get("num_hidden_layers", 0)]
    check_range("description_, as a number of layers,", depths, 0, _MOST_LAYERS)
    # Such a setting can make transformers download a kernel, and run it.
    names_code = any(key.endswith("_implementation") for key in config)
    require(not names_code, "description_ names code for the encoder to run.")
    try:
        with torch.device("meta"):
            network = Network(description)
    except Exception as error:  # what tokenizers raises
        raise InputError(f"description_ describes no network ({error!s:.100}).") from None
    expected = network.state_dict()
    check_names("weights_", weights, set(expected))
    for name, tensor in expected.items():
        check_shape(f"weights_[{name!r}]", weights[name], *tensor.shape)
        require(weights[name].dtype.kind in "biuf", f"weights_[{name!r}] must hold numbers.")
    if isinstance(encoder := network.encoder, PretrainedEncoder):
        special = [encoder.opening, encoder.closing, encoder.unknown]
        tokens = conform(special, list[int], "description_.special_tokens")
        check_range("description_.special_tokens", tokens, 0, encoder.model.config.vocab_size)
