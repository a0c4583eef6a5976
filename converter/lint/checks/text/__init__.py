"""Checks of a text's words and of what stands inside its enrichers."""
