"""Games of millions of positions: solved with compiled kernels, and kept in the user's cache.

A **column** is one suit's tight bounds, and **hands** are the numbers of fingers by seat. Both are
few enough to number, so a position's **key** is one 64-bit word (`keys`), and a move is a few
look-ups (`lookups`, `moves`). An **edge** is one outcome of a choice. `solver` finds all edges and
goes over them in `rounds`. Its result is a `table`, which the `cache` keeps and which needs no
Numba to read. `solving` is the way in.
"""
