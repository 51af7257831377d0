"""A zip writer for files that differ in a few words.

Fixed text is deflated once, in blocks that end on a byte. A value goes between two such blocks
as a stored block, so writing a letter compresses nothing.
"""

import struct
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

_LOCAL = struct.Struct("<4s5H3L2H").pack
_CENTRAL = struct.Struct("<4s6H3L5H2L").pack
_END = struct.Struct("<4s4H2LH").pack
_STORED = struct.Struct("<xHH").pack
_STORED_MAX = 0xFFFF
_LAST_BLOCK = b"\x03\x00"
_UTF8_NAMES = 0x800
_DEFLATED = 8
_DATE = 0x21  # 1980-01-01, so that the same letter is the same bytes


class Form(NamedTuple):
    """A member as fixed chunks, with a value between each two."""

    chunks: Sequence[bytes]
    slots: Sequence[int] = ()


def _deflate(chunk: bytes, level: int = zlib.Z_DEFAULT_COMPRESSION) -> bytes:
    packer = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    return packer.compress(chunk) + packer.flush(zlib.Z_SYNC_FLUSH)


def _store(data: bytes) -> bytes:
    pieces = (data[at : at + _STORED_MAX] for at in range(0, len(data), _STORED_MAX))
    return b"".join(_STORED(len(piece), len(piece) ^ 0xFFFF) + piece for piece in pieces)


def _entry(name: bytes, data: bytes, crc: int, size: int, offset: int) -> tuple[bytes, bytes]:
    """A member, and its line in the directory."""
    facts = (20, _UTF8_NAMES, _DEFLATED, 0, _DATE, crc, len(data), size, len(name), 0)
    return (
        _LOCAL(b"PK\x03\x04", *facts) + name + data,
        _CENTRAL(b"PK\x01\x02", 20, *facts, 0, 0, 0, 0, offset) + name,
    )


class Members(NamedTuple):
    """Finished members, which open the file."""

    data: bytes = b""
    directory: bytes = b""
    total: int = 0


def pack(members: Mapping[str, bytes]) -> Members:
    entries, lines, offset = [], [], 0
    for name, content in members.items():
        data = zlib.compress(content, wbits=-zlib.MAX_WBITS)
        entry, line = _entry(name.encode(), data, zlib.crc32(content), len(content), offset)
        entries.append(entry)
        lines.append(line)
        offset += len(entry)
    return Members(b"".join(entries), b"".join(lines), len(members))


def writer(fixed: Members, forms: Mapping[str, Form]) -> Callable[[Sequence[bytes]], bytes]:
    """A function from the slots' values to the whole file."""
    deflate = cache(_deflate)  # a table's rows repeat their chunks
    members = [
        (
            name.encode(),
            _deflate(chunks[0], 0) if "/media/" in f"/{name}" else _deflate(chunks[0]),
            zlib.crc32(chunks[0]),
            sum(map(len, chunks)),
            [(slot, chunk, deflate(chunk)) for slot, chunk in zip(slots, chunks[1:], strict=True)],
        )
        for name, (chunks, slots) in forms.items()
    ]
    total = fixed.total + len(members)
    crc32 = zlib.crc32

    def write(values: Sequence[bytes]) -> bytes:
        entries, directory, offset = [fixed.data], fixed.directory, len(fixed.data)
        for name, opening, crc, size, rest in members:
            blocks = [opening]
            for slot, chunk, deflated in rest:
                value = values[slot]
                length = len(value)
                size += length
                crc = crc32(value + chunk, crc)
                if length <= _STORED_MAX:
                    blocks += _STORED(length, length ^ 0xFFFF), value, deflated
                else:
                    blocks += _store(value), deflated
            blocks.append(_LAST_BLOCK)
            entry, line = _entry(name, b"".join(blocks), crc, size, offset)
            entries.append(entry)
            directory += line
            offset += len(entry)
        entries += directory, _END(b"PK\x05\x06", 0, 0, total, total, len(directory), offset, 0)
        return b"".join(entries)

    return write
