"""A running system as a reference. The code that questions it is in `system/`, and is loaded only when it is used."""

from typing import TYPE_CHECKING, NamedTuple

from converter.profile import Profile

if TYPE_CHECKING:
    from converter.sandbox.system import RunningSystem


class Game(NamedTuple):
    """A running system, with the profile that it has filled in."""

    system: "RunningSystem"
    profile: Profile
