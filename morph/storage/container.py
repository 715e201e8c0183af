"""The file container: a header, then named sections with checksums. See docs/format.md."""

import mmap
import os
import struct
import sys

from xxhash import xxh3_64_intdigest as checksum

from morph import limits
from morph.errors import FileError, damaged
from morph.storage.bundled import DATA

# Annotations are quoted: importing typing, or even __future__, would slow every start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

    Buffer = bytes | memoryview
    Path = str | os.PathLike[str]

MAGIC = b"\x89MORPH\r\n"
VERSION = 2  # the newest that can be read. A file states the oldest that can read it
DICTIONARY = "dictionary"
MATCHER = "matcher"
TAGGER = "tagger"

_HEADER = struct.Struct("<8sII16s")  # magic, version, number of sections, kind
_ENTRY = struct.Struct("<32sQQ")  # name, size, checksum
_CHECKSUM = struct.Struct("<Q")
_ALIGNMENT = 8
_LARGEST_READ = 16 << 20  # bytes of a matcher file


class Container:
    """Sections by name. One from a file is handed out only after its checksum has passed."""

    def __init__(
        self, origin: str, kind: str, sections: "Mapping[str, Buffer]", version: int = 1
    ) -> None:
        self.version = version
        self.origin = origin
        self.kind = kind
        self.path: str | None = None  # absolute, if it came from a file
        self._fingerprint: int | None = None
        self._sections = {name: memoryview(data) for name, data in sections.items()}
        self._unchecked: dict[str, tuple[memoryview, int]] = {}

    @classmethod
    def open(cls, path: "Path", kind: str | None = None) -> "Container":
        origin = os.fsdecode(path)
        try:
            with open(origin, "rb", buffering=0, opener=_open_replaceable) as file:
                size = os.fstat(file.fileno()).st_size
                if size == 0:
                    raise FileError(f"{origin}: the file is empty")
                if size > limits.FILE_SIZE:
                    raise FileError(f"{origin}: the limit for a file is {limits.FILE_SIZE:,} bytes")
                data: Buffer
                if _is_mapped(kind, size):
                    data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
                else:
                    data = file.readall()
        except (OSError, ValueError) as error:
            raise FileError(f"{origin}: {getattr(error, 'strerror', None) or error}") from error
        container = cls.read(data, origin, kind)
        container.path = os.path.abspath(origin)
        return container

    @classmethod
    def read(cls, buffer: "Buffer", origin: str, kind: str | None = None) -> "Container":
        data = memoryview(buffer)
        found, version, offset = _read_header(data, origin)
        if kind is not None and found != kind:
            raise FileError(f"{origin}: the file holds a {found}, not a {kind}")
        container = cls(origin, found, {}, version)
        (container._fingerprint,) = _CHECKSUM.unpack_from(data, offset - _CHECKSUM.size)
        for name, size, digest in _ENTRY.iter_unpack(data[_HEADER.size : offset - _CHECKSUM.size]):
            end = offset + size + -size % _ALIGNMENT
            container._sections[_decode(name)] = data[offset : offset + size]
            container._unchecked[_decode(name)] = data[offset:end], digest
            offset = end
        if offset > len(data):
            raise FileError(f"{origin}: the file is truncated: {len(data):,} of {offset:,} bytes")
        if offset < len(data):
            raise damaged(origin, f"{len(data) - offset:,} bytes follow the last section")
        return container

    def __contains__(self, name: str) -> bool:
        return name in self._sections

    def __getitem__(self, name: str) -> memoryview:
        if name not in self._sections:
            raise damaged(self.origin, f"it has no section {name!r}")
        if unchecked := self._unchecked.get(name):
            if checksum(unchecked[0]) != unchecked[1]:
                raise damaged(self.origin, f"the checksum of section {name!r} is wrong")
            self._unchecked.pop(name, None)
        return self._sections[name]

    def fingerprint(self) -> int:
        """Equal for equal content: the checksum of the header, which holds all the others."""
        if self._fingerprint is None:
            self._fingerprint = checksum(next(self.chunks())[: -_CHECKSUM.size])
        return self._fingerprint

    def sizes(self) -> dict[str, int]:
        return {name: data.nbytes for name, data in self._sections.items()}

    def sections(self, but: str | None = None) -> dict[str, memoryview]:
        """The checked sections, except those whose names start with `but`."""
        return {name: self[name] for name in self._sections if not (but and name.startswith(but))}

    def text(self, name: str) -> str:
        try:
            return str(self[name], "utf-8")
        except UnicodeDecodeError:
            raise damaged(self.origin, f"section {name!r} is not UTF-8") from None

    def facts(self) -> "dict[str, Any]":
        """The provenance and counts that the `meta` section states."""
        import json

        try:
            facts = json.loads(self.text("meta"))
        except (ValueError, RecursionError):
            facts = None
        if not isinstance(facts, dict):
            raise damaged(self.origin, "section 'meta' is not a JSON object")
        return facts

    def chunks(self) -> "Iterator[Buffer]":
        """The bytes of the file, in order."""
        from xxhash import xxh3_64

        header = _HEADER.pack(MAGIC, self.version, len(self._sections), self.kind.encode())
        body: list[Buffer] = []
        for name, data in self.sections().items():
            padding = bytes(-data.nbytes % _ALIGNMENT)
            digest = xxh3_64(data)
            digest.update(padding)
            header += _ENTRY.pack(name.encode(), data.nbytes, digest.intdigest())
            body += data, padding
        yield header + _CHECKSUM.pack(checksum(header))
        yield from body

    def save(self, path: "Path") -> None:
        from morph.storage.atomic import write_atomically

        chunks = list(self.chunks())
        size = sum(memoryview(chunk).nbytes for chunk in chunks)
        # Writing into a mapped file would crash the processes that have it open.
        write_atomically(path, chunks, read_only=_is_mapped(self.kind, size))

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (b"".join(self.chunks()), self.origin, self.path)


def _unpickle(data: bytes, origin: str, path: str | None = None) -> "Container":
    """cloudpickle, which Dask uses, can't send a class method by its name."""
    container = Container.read(data, origin)
    container.path = path
    return container


def _open_replaceable(path: str, flags: int) -> int:
    # Only an upgrade replaces a bundled file, so a start need not pay for importing ctypes.
    if sys.platform == "win32" and os.path.dirname(path) != DATA:
        from morph.storage.windows import open_replaceable

        return open_replaceable(path, flags)
    return os.open(path, flags)


def _is_mapped(kind: str | None, size: int) -> bool:
    """Matcher files are many and get replaced, and a mapping holds on to its file."""
    return kind != MATCHER or size > _LARGEST_READ


def meta_section(facts: "Mapping[str, object]") -> bytes:
    import json

    return json.dumps(facts, sort_keys=True).encode()


def _decode(name: bytes) -> str:
    return name.rstrip(b"\0").decode("ascii", "replace")


def _read_header(data: memoryview, origin: str) -> tuple[str, int, int]:
    """The kind of the file, its version, and the offset of its first section."""
    if sys.byteorder != "little":
        raise FileError(f"{origin}: morph files can be read only on a little-endian machine")
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise FileError(f"{origin}: not a morph file (it starts with other magic bytes)")
    if len(data) < _HEADER.size:
        raise FileError(f"{origin}: the file is truncated inside its header")
    _, version, count, kind = _HEADER.unpack_from(data)
    if version > VERSION:
        raise FileError(
            f"{origin}: its format version, {version}, is newer than this release reads "
            f"({VERSION}); upgrade morph-ru"
        )
    end = _HEADER.size + count * _ENTRY.size
    if len(data) < end + _CHECKSUM.size:
        raise FileError(f"{origin}: the file is truncated or damaged inside its header")
    if (checksum(data[:end]),) != _CHECKSUM.unpack_from(data, end):
        raise damaged(origin, "the checksum of the header is wrong")
    return _decode(kind), version, end + _CHECKSUM.size
