"""The neural parser. Only `parser` and `settings` can be imported without PyTorch."""
