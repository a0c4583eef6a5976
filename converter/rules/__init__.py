"""The rules of a game as records: formulas read from equations and prose, and their exact evaluation."""
