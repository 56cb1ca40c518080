"""PyTorch's sums depend on its number of threads. So each piece of work gets one, and the pieces run side by side."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import torch

# PyTorch's CPU library keeps a kernel for every shape that it meets, which pins hundreds of megabytes of freed memory.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "0")
DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


@contextmanager
def workers() -> Iterator[ThreadPoolExecutor]:
    """As many as PyTorch would have used itself, which OMP_NUM_THREADS sets; up to four, to bound the memory."""
    count = torch.get_num_threads()
    torch.set_num_threads(1)
    pool = ThreadPoolExecutor(min(count, 4) if DEVICE.type == "cpu" else 1)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(count)
