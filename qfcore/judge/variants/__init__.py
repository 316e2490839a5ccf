"""The solvers for a variant's game, and `check`, `state` and the referee on top of them.

A model whose every constraint limits one `Dealt` count is **plain**, and a flow decides it. Any
other goes to a SAT solver. A **solution** says what each lot holds, and gives every unknown.
"""
