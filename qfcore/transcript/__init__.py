"""Games as text: the `.qf` format, and pasted dialogues, which `talk` reads.

A **header** sets the players or a rule. A **draft** is a game while it is being read.
"""
