"""How any part of the verifier says no."""


class Refused(Exception):
    """The certificate does not prove its claim. The text says why."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refused(reason)
