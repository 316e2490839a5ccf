"""Checking a certificate against its game. These are the pages for a sceptic.

They import data types and never a solver, so they restate the rules on purpose. Read `verify`
first. docs/certificates.md defines the format.

A **witness** is a way in which the game could have gone (`playing`), and a **refutation** shows
there is none: by `cases`, or by search. A search is checked in four steps. The moves give a `table`
of intervals, the `lemmas` are counted on it, they make a `formula`, and an `lrat` proof refutes it.
A **rival** is a second witness, which shows that something is not yet certain (`wins`).
Version 1 has no rivals, so there the verifier looks for its own, only ever to refuse (`swaps`).
"""
