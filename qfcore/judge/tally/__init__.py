"""Adding up the deals that remain. That is #P-complete, so both ways take exponential time.

The **supply** is what is left of each suit after some hands are dealt. Under a shuffled deck, a
deal's **weight** is the number of ways to hand out distinct fingers that give it.
"""
