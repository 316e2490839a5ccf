"""Computer players, and the judgement of moves where the whole game is out of reach.

An **action** is half a move: a question, its answer, or a lay-down. A **playout** is a game played
on to its end by quick, careless players. A move's **strength** is the share of playouts after it
that the speaker wins. **Work** is counted in steps and never by the clock, so a seed repeats.
"""
