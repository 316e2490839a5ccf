"""Games as text: the `.qf` format, and pasted dialogues.

A **header** sets the players or a rule. A **draft** is a game while it is being read.
"""
