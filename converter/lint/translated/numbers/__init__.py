"""Numbers that differ between a text and its translation."""
