"""Where PyTorch works. Its sums depend on its number of threads, so each task gets one, and tasks run side by side."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

import torch

from corefkit.support.errors import CorefkitError

# PyTorch's CPU library keeps a kernel for every shape that it meets, which pins hundreds of megabytes of freed memory.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "0")


@cache
def device() -> Any:
    """The one that COREFKIT_DEVICE names, or else a GPU if PyTorch finds one."""
    name = os.environ.get("COREFKIT_DEVICE")
    if not name:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        torch.ones(1, device=name).cpu()
    except Exception as error:  # each kind of device has an error of its own
        remedy = "name one that this machine has, such as cpu, cuda, cuda:1 or mps, or unset it"
        raise CorefkitError(f"COREFKIT_DEVICE is {name!r}, but PyTorch cannot use that device; {remedy}") from error
    return torch.device(name)


@contextmanager
def workers() -> Iterator[ThreadPoolExecutor]:
    """As many as PyTorch would have used itself, which OMP_NUM_THREADS sets; up to four, to bound the memory."""
    count = torch.get_num_threads()
    pool = ThreadPoolExecutor(min(count, 4) if device().type == "cpu" else 1)
    torch.set_num_threads(1)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(count)
