import pickle
import random

import numpy as np
import pytest

from morph.native.vector import Vector


@pytest.mark.parametrize("size", [0, 1, 16, 17, 1000, 1 << 18])
def test_a_vector_keeps_its_items_as_it_grows(size):
    chance = random.Random(size)
    items = [chance.getrandbits(32) for _ in range(size)]
    vector = Vector(items)
    assert (vector.size, vector.tolist()) == (size, items)
    assert vector.tobytes() == bytes(vector.view()) == np.array(items, "<u4").tobytes()
    assert pickle.loads(pickle.dumps(vector)).tolist() == items


def test_numpy_sees_it_read_only():
    array = np.asarray(Vector([1, 2, 3]))
    assert (array.tolist(), array.flags.writeable) == ([1, 2, 3], False)
