"""A running game system as the reference. `validator.py` is the way in."""
