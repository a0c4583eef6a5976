"""The game profile: what the data, the manifest, the language files and the system's code say about a game."""

from converter.profile.model import ANY_KEY, EnricherPattern, FieldProfile, Profile, Profiles, TypeProfile, Usage

__all__ = ["ANY_KEY", "EnricherPattern", "FieldProfile", "Profile", "Profiles", "TypeProfile", "Usage"]
