"""Work that is spread over processes."""

import os
import warnings

import pytest
from joblib.externals.loky import get_reusable_executor

from corefkit.support.progress import spread


@pytest.mark.slow
def test_a_worker_that_joblib_replaces_loses_nothing_and_says_nothing():
    def seems_to_leak(number):
        from joblib.externals.loky import process_executor

        process_executor._MAX_MEMORY_LEAK_SIZE, process_executor._MEMORY_LEAK_CHECK_DELAY = -(2**40), 0
        return number, os.getpid()

    with warnings.catch_warnings(record=True, action="always") as said:
        numbers, workers = zip(*spread(seems_to_leak, [(n,) for n in range(8)], 2, "numbers"), strict=True)
    get_reusable_executor(reuse=True).shutdown(kill_workers=True)
    assert numbers == tuple(range(8)) and len(set(workers)) > 2
    assert not said
