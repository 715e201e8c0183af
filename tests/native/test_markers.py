from __future__ import annotations

from typing import Annotated

import pytest

from morph.native.markers import Record
from morph.native.primitives import Array, allocate, u32, u64


class Sample(Record):
    low: Annotated[u32, 3]
    high: Annotated[u32, 29]
    plain: u32
    wide: u64
    rest: Array


def test_fields_lie_as_they_do_in_c():
    data = allocate(9)
    record = Sample.nth(data, 1)
    record.high, record.low, record.plain, record.wide = 1, 5, 7, 2 << 32 | 3
    record.rest[0] = 9
    assert list(data[:9]) == [0, 0, 0, 0, 13, 7, 3, 2, 9]
    Sample.at(data, 0)[0] = record
    assert (record[-1].low, record[-1].wide) == (5, 2 << 32 | 3)
    with pytest.raises(OverflowError):
        record.low = 8
