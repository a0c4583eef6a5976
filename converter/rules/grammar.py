"""The former name of `converter.arithmetic.grammar`."""

from converter.arithmetic.grammar import check_size, parse

__all__ = ["check_size", "parse"]
