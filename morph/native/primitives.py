"""Machine primitives as plain Python, for debugging and coverage.

Compiled modules never import this file: they take the same names from primitives.pxd.
"""

import math
import operator
from typing import TYPE_CHECKING, Any, TypeAlias

u32: TypeAlias = int
u64: TypeAlias = int
Size: TypeAlias = int
Array: TypeAlias = memoryview
Longs: TypeAlias = memoryview
Raw: TypeAlias = Any
if TYPE_CHECKING:
    Reals: TypeAlias = memoryview[float]
else:
    Reals = memoryview

log = math.log
sqrt = math.sqrt
whole = math.trunc
length_of = str.__len__
same_text = str.__eq__
index_of = operator.index
popcount = int.bit_count


def is_alphanumeric(char: int) -> bool:
    return chr(char).isalnum()


def is_decimal(char: int) -> bool:
    return chr(char).isdecimal()


def is_space(char: int) -> bool:
    return chr(char).isspace()


def to_lower(char: int) -> int:
    return ord(chr(char).lower()[0])


def width_of(text: object) -> int:
    return 4


def chars_of(text: object) -> Raw:
    return text


def char_at(width: int, chars: Raw, index: int) -> int:
    return ord(chars[index])


def substring(text: str, start: int, end: int) -> str:
    return str.__getitem__(text, slice(start, end))


def check_signals() -> None:
    """Let Ctrl-C through. The interpreter does so by itself."""


def low32(number: int) -> int:
    return number & 0xFFFFFFFF


def low64(number: int) -> int:
    return number & 0xFFFFFFFFFFFFFFFF


def wide_length(text: object) -> int:
    """The length of a str that `four_chars` can read, or 0."""
    return len(text) if type(text) is str and "\xff" < max(text, default="") <= "\uffff" else 0


def four_chars(chars: Raw, index: int) -> int:
    """Four 16-bit characters, the first in the low bits. Those before 0, down to -16, are junk."""
    return sum(ord(chars[at]) << 16 * (at - index) for at in range(max(index, 0), index + 4))


def as_longs(data: Array) -> Longs:
    return data[: len(data) & ~1].cast("B").cast("Q")


def bit64(position: int) -> int:
    return 1 << position


def mix(seed: int, item: int) -> int:
    """One round of the 32-bit hash that the file format uses."""
    product = low32((seed ^ item) * 0x9E3779B1)
    return product ^ (product >> 15)


def place_among(digest: int, count: int) -> int:
    """Scale a hash to a number below `count`."""
    return digest * count >> 32


def prefetch(data: Array, index: int) -> None:
    """Ask for an item that will soon be read. Only a hint."""


def allocate(count: int) -> Array:
    """Zeroed u32s."""
    return memoryview(bytearray(4 * count + 8)).cast("I")


def reallocate(data: Array, count: int) -> Array:
    moved = allocate(count)
    moved[: min(len(data), count)] = data[:count]
    return moved


def release(data: Array) -> None:
    """Free what `allocate` gave. The interpreter does so by itself."""


def after(data: Array, count: int) -> Array:
    return data[count:]


def as_reals(data: Array) -> Reals:
    return data[: len(data) & ~1].cast("B").cast("d")


def array_of(view: memoryview) -> Array:
    """The u32s of a view, which the caller keeps alive."""
    return view.cast("B")[: view.nbytes & ~3].cast("I")


def items_of(items: tuple[Any, ...]) -> Raw:
    """A tuple of strs or of views, which the caller keeps alive, to be read without the GIL."""
    return items


def item_chars(items: Raw, index: int) -> Raw:
    return items[index]


def item_width(items: Raw, index: int) -> int:
    return 4


def item_length(items: Raw, index: int) -> int:
    return len(items[index])


item_bytes = item_chars
item_size = item_length


def byte_at(data: Raw, index: int) -> int:
    return int(data[index])


def signed_byte_at(data: Array, index: int) -> int:
    return data.cast("B").cast("b")[index]


def set_byte(data: Array, index: int, byte: int) -> None:
    data.cast("B")[index] = byte


def string_of(chars: Array, start: int, end: int) -> str:
    return "".join(map(chr, chars[start:end]))


def exported(data: Array) -> object:
    """The `data` of NumPy's array interface, read-only."""
    return data.toreadonly()


def bytes_of(data: Array, count: int) -> bytes:
    return data.cast("B")[:count].tobytes()


def on_stack(count: int) -> Array:
    """A few u32s of any value, which last until the function returns. Never call it in a loop."""
    return allocate(count)


def aligned(data: Array) -> Array:
    """The first place that starts a cache line, at most 15 u32s on."""
    return data


def byte_of(data: Array, index: int) -> int:
    return data.cast("B")[index]
