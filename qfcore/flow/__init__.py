"""Bounded transportation: a square table with fixed row and column sums, and bounds on its cells.

A **deal** is such a table. A **cut** is a set of rows and columns whose bounds leave too little
room, and its **shortfall** says by how much. A **tangle** is a large cut made of many small ones.

Other folders describe a table with `Bounds`, and ask a `Dealer` about it through its methods.
"""
