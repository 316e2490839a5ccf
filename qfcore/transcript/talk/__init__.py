"""Games as people say them. Talk is understood or refused, never guessed.

A **speech** is what one player says on one line. It holds questions, lay-downs and **remarks**. A
remark is a **reply** if each of its words is part of a known phrase; any other is **chatter**,
which is skipped only if nothing in it could bear on the game. An **aside** is text in [brackets].
"""
