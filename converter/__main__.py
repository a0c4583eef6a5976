"""`python -m converter`, for where the `compendium` command is not on the PATH."""

from converter.cli import main

if __name__ == "__main__":
    main()
