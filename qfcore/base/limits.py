"""The sizes past which input is refused."""

MAX_MOVES = 20_000_000
MAX_PLAYERS = 10**12
MAX_HAND = 10**9
MAX_NAME_LENGTH = 200
MAX_FILE_BYTES = 2**30
MAX_LINE_LENGTH = 2**27
