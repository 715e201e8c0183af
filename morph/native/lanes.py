"""Work on many units at once, as plain Python. Compiled modules take it from lanes.pxd instead.

A loop that tests each unit is slow, since the CPU can't predict where words end. These turn up to
64 units into the bits of one number, and such bits back into places.
"""

from morph.native.primitives import Array, Raw, char_at


def translate(
    table: Array, chars: Raw, width: int, start: int, end: int, units: Array, seen: Array
) -> int:
    """Write the table's unit for each character, up to the first whose unit is 0 or 1, and return
    how many. They are or-ed into `seen[0]`. The 16 places after them may be overwritten."""
    for count in range(end - start):
        unit = table[char_at(width, chars, start + count)]
        if unit <= 1:
            return count
        units[count] = unit
        seen[0] |= unit
    return end - start


def bits_unlike(items: Array, start: int, end: int, mask: int, value: int) -> int:
    """A bit for each item from `start` that is not `value` under the mask. It looks at 64 items
    at most, and at none from `end` on."""
    count = min(end - start, 64)
    return sum((items[start + place] & mask != value) << place for place in range(count))


def put_places(bits: int, first: int, shift: int, places: Array) -> int:
    """For each set bit, write `first` plus its position shifted down. Returns how many. The 16
    places after them may be overwritten."""
    positions = [position for position in range(64) if bits >> position & 1]
    for count, position in enumerate(positions):
        places[count] = first + (position >> shift)
    return len(positions)


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit. There must be one."""
    return (bits & -bits).bit_length() - 1
