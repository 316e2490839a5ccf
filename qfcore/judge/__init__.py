"""The questions that users ask of a game: its verdict, who holds what, and how many deals remain.

The **first bad move** ends the shortest prefix that no deal fits. A **state** gives the least and
the most of each suit in each hand. A hand's **story** is the hidden choices that make it fit.
"""
