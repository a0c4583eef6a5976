"""The builders of examples, which are in `lint/samples.py`."""

from converter.lint.samples import an_item, module_of

__all__ = ["an_item", "module_of"]
