"""What the user chooses about the output."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SiteSettings:
    """The table `[site]` of compendium.toml."""

    title: str | None = None
    home: str | None = None
    """The path of a Markdown file that introduces the package."""
    footer: str | None = None
    formulas: bool = True
