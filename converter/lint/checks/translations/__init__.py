"""The checks that compare a translation with its source."""

from converter.lint.check import PackageCheck, PairCheck
from converter.lint.checks.translations import (
    coverage,
    enrichers,
    formulas,
    keys,
    language_files,
    markup,
    numbers,
    stale,
    terms,
    wordings,
)
from converter.lint.checks.translations.codes import CODES

__all__ = ["CHECKS", "CODES"]

CHECKS = (
    PackageCheck(coverage.find),
    PackageCheck(keys.find),
    PackageCheck(keys.find_repeats),
    PackageCheck(language_files.find),
    PackageCheck(terms.find_against_glossary),
    PackageCheck(terms.find_among_names),
    PairCheck(enrichers.find),
    PairCheck(wordings.find),
    PairCheck(markup.find),
    PairCheck(formulas.find),
    PairCheck(numbers.find),
    PairCheck(stale.find),
)
