"""Which of the package's files have a hand in an entry of the cache."""

import io
import pickle
import sys
import threading
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import pytest

from corefkit.support import cache, source


def name_of(file):
    """As `source.PARTS` names a file, or None for one outside the package."""
    return Path(file).relative_to(source.FOLDER).as_posix() if Path(file).is_relative_to(source.FOLDER) else None


def _files_of_classes(value):
    files = set()

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            files.add(getattr(sys.modules[module], "__file__", ""))
            return super().find_class(module, name)

    Noting(io.BytesIO(pickle.dumps(value))).load()
    return files


@contextmanager
def files_not_keyed_on():
    """By part: the files outside it that ran for one of its entries, or whose classes one holds. Import them first."""
    used, under_way, outside = defaultdict(set), [], {}
    cached = cache.cached

    def note_call(frame, event, argument):
        for part in under_way:
            used[part].add(frame.f_code.co_filename)

    def noting(key, compute, part="all"):
        if key is None:
            return cached(key, compute, part)
        under_way.append(part)
        value = cached(key, compute, part)
        used[under_way.pop()] |= _files_of_classes(value)
        return value

    before = sys.gettrace(), threading.gettrace()
    with pytest.MonkeyPatch.context() as patch:
        for name, module in list(sys.modules.items()):
            if name.startswith("corefkit.") and vars(module).get("cached") is cached and module is not cache:
                patch.setattr(module, "cached", noting)
        sys.settrace(note_call)
        threading.settrace(note_call)
        try:
            yield outside
        finally:
            sys.settrace(before[0])
            threading.settrace(before[1])
    outside |= {part: set(map(name_of, files)) - {None, *source.files_of(part)} for part, files in used.items()}
