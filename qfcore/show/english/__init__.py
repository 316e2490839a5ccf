"""Proofs, tables and results in plain English."""
