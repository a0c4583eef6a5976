"""What the checks of a book against itself share: its sections, its terms, and the reach of its rules."""
