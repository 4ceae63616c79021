"""How things are shown: SVG pictures, text for a terminal, and tables."""
