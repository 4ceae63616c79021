"""How a tree is spelt in text. `Tree` reads and prints itself with this, which knows no `Tree`."""
