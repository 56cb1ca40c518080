"""Columns of features that are kept for long."""

import zlib
from collections import UserDict
from typing import Any

import numpy as np


class Packed(UserDict[Any, Any]):
    """Columns, kept compressed: they repeat themselves so much that this saves most of the memory."""

    def __setitem__(self, key: object, column: Any) -> None:
        self.data[key] = column._replace(codes=zlib.compress(column.codes.tobytes(), 1)), column.codes.dtype

    def __getitem__(self, key: object) -> Any:
        column, dtype = self.data[key]
        return column._replace(codes=np.frombuffer(zlib.decompress(column.codes), dtype))
