"""Linear layers that multiply 8-bit integers, which a CPU does twice as fast as bfloat16."""

import torch
from torch import Tensor, nn


def _quantize(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Each row as integers from -127 to 127, and the scale that restores it."""
    scales = rows.abs().amax(-1, keepdim=True).clamp_min(1e-6) / 126
    return (rows / scales).round_().to(torch.int8), scales


class Int8Linear(nn.Module):
    """A trained `nn.Linear`, with one scale for each output and one for each input vector."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scales = _quantize(linear.weight.detach().float())
        self.weight = weight.T.contiguous()
        self.scales = scales.T.to(linear.weight.dtype)
        self.bias = linear.bias

    def forward(self, vectors: Tensor) -> Tensor:
        rows, scales = _quantize(vectors.flatten(0, -2))
        sums = torch._int_mm(rows, self.weight)  # pyright: ignore[reportPrivateImportUsage]
        products = sums.to(vectors.dtype).mul_(scales)
        return torch.addcmul(self.bias, products, self.scales).unflatten(0, vectors.shape[:-1])


def quantize(module: nn.Module) -> None:
    """Replace the module's linear layers, in place."""
    for name, child in module.named_children():
        if isinstance(child, nn.Linear) and child.bias is not None:
            setattr(module, name, Int8Linear(child))
        else:
            quantize(child)
