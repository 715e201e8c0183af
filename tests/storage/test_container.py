import pickle
import random

import pytest

from morph.storage.container import MATCHER, Container


@pytest.mark.parametrize("seed", range(3))
def test_sections_come_back_as_they_were(tmp_path, seed):
    chance = random.Random(seed)
    sections = {f"part.{size}": chance.randbytes(size) for size in chance.sample(range(40), 20)}
    made = Container("memory", MATCHER, sections)
    made.save(tmp_path / "file")
    for copy in Container.open(tmp_path / "file"), pickle.loads(pickle.dumps(made)):
        assert {name: bytes(data) for name, data in copy.sections().items()} == sections
        assert (copy.kind, copy.fingerprint()) == (MATCHER, made.fingerprint())
    assert Container("other", MATCHER, sections | {"x": b""}).fingerprint() != made.fingerprint()
