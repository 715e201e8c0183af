"""The containers that many texts come in, and that their results go back into.

NumPy, pandas, Polars and pyarrow are recognised without being imported.
"""

import importlib.util
import sys
from typing import Any

from morph.errors import checked_list


class ListAdapter:
    """Any iterable. The other adapters change what is different for their container."""

    gives_arrow = False

    def __init__(self, texts: Any) -> None:
        self.texts = texts

    def arrow(self) -> Any:
        """The texts as a pyarrow array, if they lie in Arrow's buffers already."""

    def values(self) -> list[Any]:
        """The texts otherwise."""
        return checked_list(self.texts, "texts")

    def null(self) -> Any:
        """What stands for a null of `arrow()` among Python's values."""

    def from_values(self, values: list[Any], are_lists: bool) -> Any:
        return values

    def from_arrow(self, column: Any) -> Any:
        """Only if it `gives_arrow`."""
        raise NotImplementedError


class NumpyAdapter(ListAdapter):
    def values(self) -> list[Any]:
        return list(self.texts.tolist())

    def from_values(self, values: list[Any], are_lists: bool) -> Any:
        return sys.modules["numpy"].fromiter(values, object, len(values))


class PandasAdapter(NumpyAdapter):
    def __init__(self, texts: Any) -> None:
        super().__init__(texts)
        self.gives_arrow = _is(texts.dtype, "pandas", "ArrowDtype")  # its own types take lists

    def arrow(self) -> Any:
        is_backed = getattr(self.texts.dtype, "storage", None) == "pyarrow"
        return self.texts.array.__arrow_array__() if is_backed else None

    def null(self) -> Any:
        return self.texts.dtype.na_value

    def from_values(self, values: list[Any], are_lists: bool) -> Any:
        return self._series(super().from_values(values, are_lists))

    def from_arrow(self, column: Any) -> Any:
        return self._series(sys.modules["pandas"].arrays.ArrowExtensionArray(column))

    def _series(self, values: Any) -> Any:
        index = self.texts.index if _is(self.texts, "pandas", "Series") else None
        return sys.modules["pandas"].Series(values, index=index, name=self.texts.name)


class PolarsAdapter(ListAdapter):
    def __init__(self, texts: Any) -> None:
        super().__init__(texts)
        self.polars = sys.modules["polars"]
        self.gives_arrow = importlib.util.find_spec("pyarrow") is not None

    def arrow(self) -> Any:
        newest = self.polars.CompatLevel.newest()  # string views, which need no copy
        return self.texts.to_arrow(compat_level=newest) if self.gives_arrow else None

    def values(self) -> list[Any]:
        return list(self.texts.to_list())

    def from_values(self, values: list[Any], are_lists: bool) -> Any:
        kind = self.polars.List(self.polars.String) if are_lists else self.polars.String
        return self.polars.Series(self.texts.name, values, kind)

    def from_arrow(self, column: Any) -> Any:
        table = sys.modules["pyarrow"].table({"all": column})  # Polars 1 crashes on bare lists
        return self.polars.from_arrow(table, rechunk=False)["all"].alias(self.texts.name)


class ArrowAdapter(ListAdapter):
    gives_arrow = True

    def arrow(self) -> Any:
        return self.texts

    def from_arrow(self, column: Any) -> Any:
        return column.combine_chunks() if _is(self.texts, "pyarrow", "Array") else column


def adapter_for(texts: Any) -> ListAdapter:
    if _is(texts, "pandas", "Series", "Index"):
        return PandasAdapter(texts)
    if len(getattr(texts, "shape", (0,))) != 1 or hasattr(texts, "keys"):
        raise TypeError(f"expected one column of texts, got a {type(texts).__name__}")
    if _is(texts, "numpy", "ndarray"):
        return NumpyAdapter(texts)
    if _is(texts, "polars", "Series"):
        return PolarsAdapter(texts)
    if _is(texts, "pyarrow", "Array", "ChunkedArray"):
        return ArrowAdapter(texts)
    return ListAdapter(texts)


def is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or (pandas is not None and value is pandas.NA)


def _is(value: object, module: str, *classes: str) -> bool:
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, c) for c in classes))
