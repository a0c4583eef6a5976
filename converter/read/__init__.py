"""Readers: a module for each container, and the code that finds containers in what the user gave."""
