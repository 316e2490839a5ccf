"""What every layer needs, and that knows nothing of the game: errors, limits, files and names.

A **deadline** is a time limit that long loops poll. A name's **key** is what its spellings share.
"""
