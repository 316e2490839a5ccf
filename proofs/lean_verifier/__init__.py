"""Putting a certificate to the verifier that is proved in Lean (proofs/lean/QF/Verifier).

The **question** is the game and the verdict, in numbers: it is trusted to be what the user asked.
The **evidence** is the rest of the certificate. A fault in writing it can only lead to a refusal.
"""
