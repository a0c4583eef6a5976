"""The built-in references: a module of plain functions for each game, written from its rules.

They are loaded exactly as a user's own `.py` reference is, and import nothing from the extractor.
"""

from converter.references.games import ad2297, crucible, crucible_legacy, darkmaster, genesys, wire

# Where two fit a text equally well, the earlier is chosen.
GAMES = {
    "crucible": crucible,
    "crucible-legacy": crucible_legacy,
    "genesys": genesys,
    "darkmaster": darkmaster,
    "2297ad": ad2297,
    "wire": wire,
}
