from qfcore.base.stopping import stoppable  # noqa: F401
