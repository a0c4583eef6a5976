"""`compendium extract`: writes a package's texts as Babele files, and keeps such files up to date."""
