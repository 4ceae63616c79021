"""Chart parsing with grammars, two trained constituency parsers, and PARSEVAL."""
