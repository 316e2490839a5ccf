"""Numba, where it is installed. Importing it is slow, so only files of kernels import this."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

try:
    from numba import njit
except ImportError:
    HAVE_NUMBA = False
else:
    HAVE_NUMBA = True

INSTALL = "pip install '.[fast]' in the checkout, or pip install numba"
Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(kernel: Kernel, **options: Any) -> Kernel:
    """Machine code that frees the interpreter's lock; without Numba, the function as it is.

    Numba keeps the code until the kernel's own file changes, so kernels that call each other
    share a file.
    """
    if not HAVE_NUMBA:
        return kernel
    try:
        return cast(Kernel, njit(kernel, nogil=True, cache=True, **options))
    except RuntimeError:  # there is no folder to keep the code in
        return cast(Kernel, njit(kernel, nogil=True, **options))


def inner(kernel: Kernel) -> Kernel:
    """For a kernel that makes no array: counting references would take most of its time."""
    return compiled(kernel, _nrt=False)


def step(kernel: Kernel) -> Kernel:
    """For a part of such a kernel, which Python never calls. It is quicker to compile."""
    if not HAVE_NUMBA:
        return kernel
    options = dict.fromkeys(["no_cpython_wrapper", "no_cfunc_wrapper", "forceinline"], True)
    return cast(Kernel, njit(kernel, _nrt=False, **options))
