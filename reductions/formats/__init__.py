"""The files that instances and solutions come in. They give plain data, and import no problem.

A reader takes *text*: a string, or the blocks of whole lines in which a file streams in. It
*surveys* the blocks, counting at the speed of reading, and so refuses what is too large before it
builds anything. What it cannot read is an `InputError`; what it reads but *doubts* is a warning.
A *claim* is what a solver says about an instance: a solution, no, or undecided.
"""
