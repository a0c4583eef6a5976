"""Foundry's own conventions: document classes, UUIDs, heading anchors, and what a link leads to."""
