"""Proofs and tables in plain English."""
