"""The linter: checks, fixes, baselines and report formats."""
