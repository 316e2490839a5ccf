"""Checking a certificate against its game. It imports data types, and never a solver.

A **witness** is a way in which the game could have gone, and a **refutation** shows there is none.
"""
