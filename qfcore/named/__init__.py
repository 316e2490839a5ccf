"""Named games, in which every set is named and every answer true, are in P (Theorems 1 to 3).

A **frame** is a game's steps on the smallest table that has the same answers. A **fit** is a
witness in a frame's numbers, and a **conflict** is a set of bounds that no deal meets.
"""
