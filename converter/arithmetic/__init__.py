"""Arithmetic: the formulas of a rulebook (`expression`, `grammar`) and Foundry's roll formulas (`rolls`)."""
