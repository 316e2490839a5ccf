"""The files that instances and solutions come in."""
