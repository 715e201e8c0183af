"""A second reader of dictionary files, which knows only what docs/format.md says."""

import struct
from pathlib import Path

import xxhash


def mix(seed, word):
    product = (seed ^ word) * 0x9E3779B1 & 0xFFFFFFFF
    return product ^ product >> 15


class Reader:
    def __init__(self, path):
        data = Path(path).read_bytes()
        assert struct.unpack_from("<8sI", data) == (b"\x89MORPH\r\n", 1)
        (count,) = struct.unpack_from("<I", data, 12)
        offset = 32 + 48 * count + 8
        self.sections = {}
        for name, size, checksum in struct.iter_unpack("<32sQQ", data[32 : offset - 8]):
            end = offset + size + -size % 8
            assert xxhash.xxh3_64_intdigest(data[offset:end]) == checksum
            self.sections[name.rstrip(b"\0").decode()] = data[offset : offset + size]
            offset = end
        self.trie, self.classes, self.rows = (
            memoryview(self.sections[name]).cast("I") for name in ("words", "readings", "paradigms")
        )
        self.affixes = self.sections["affixes"].decode("utf-32-le")
        self.tags = self.sections["tags"].decode().split("\n")[1:]

    def step(self, link, letter):
        trie, position = self.trie, link >> 1
        code, mask = trie[5 + min(letter, 1280)], trie[position]
        if code == 32 or not mask >> code & 1:
            return 0
        place = position + 1 + (mask & (1 << code) - 1).bit_count()
        if code < 31:
            return trie[place]
        slots = trie[place]
        for probe in range(slots):
            slot = place + 1 + 2 * (((mix(0, letter) * slots >> 32) + probe) % slots)
            if trie[slot] == letter or not trie[slot + 1]:
                return trie[slot + 1]
        return 0

    def row(self, number):
        first, second = self.rows[2 * number : 2 * number + 2]
        start = first >> 8
        prefix = self.affixes[start - (first >> 6 & 3) : start]
        suffix = self.affixes[start : start + (first & 63)]
        return prefix, suffix, self.tags[second >> 18], second >> 9 & 511, second & 511

    def readings(self, key):
        key = key.replace("ё", "е")
        link = self.trie[1]
        for letter in key:
            link = self.step(link, ord(letter))
        place = self.trie[(link >> 1) - 1] if link & 1 else 0
        found = set()
        while place:
            reading = self.classes[place]
            variants = self.classes[place + 1] | self.classes[place + 2] << 32 if reading & 2 else 0
            letters = ("ё" if variants >> at & 1 else char for at, char in enumerate(key[::-1]))
            word = "".join(letters)[::-1]
            prefix, suffix, tag, index, headword = self.row(reading >> 11)
            stem = word[len(prefix) : len(word) - len(suffix)]
            first = (reading >> 11) - index
            found.add((word, tag, *(stem.join(self.row(first + at)[:2]) for at in (0, headword))))
            place = 0 if reading & 1 else place + (3 if reading & 2 else 1)
        return found
