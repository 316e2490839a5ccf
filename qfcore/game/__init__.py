"""What was said and what is claimed of it, as data: rules, moves, legality and certificates.

A **move** names its players and suit. A **step** is the same move in numbers, and a **record** is
all the steps. A move is **legal** if the rules allow it whatever the deal. A **cell** is one player
and one suit, and a **claim** is the bound that a statement puts on a cell of the starting deal.
"""
