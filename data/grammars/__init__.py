"""Context-free grammars, and the transforms that prepare trees for them."""
