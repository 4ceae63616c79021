"""The neural parser. Only `parser` can be imported without PyTorch."""
