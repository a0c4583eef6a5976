"""The game profile: what the data, the manifest, the language files and the system's code say about a game.

`read_profiles` starts it, a running system adds what it registers, and `learn_from_scripts` and
`learn_from_data` fill what is left.
"""

from converter.profile.declared import read_profiles
from converter.profile.learning import learn_from_data, learn_from_scripts
from converter.profile.model import ANY_KEY, EnricherPattern, FieldProfile, Profile, Profiles, TypeProfile, Usage

__all__ = [
    "ANY_KEY",
    "EnricherPattern",
    "FieldProfile",
    "Profile",
    "Profiles",
    "TypeProfile",
    "Usage",
    "learn_from_data",
    "learn_from_scripts",
    "read_profiles",
]
