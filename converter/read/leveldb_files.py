"""LevelDB's file formats, read without a LevelDB library, since those rewrite a database on opening it."""

from collections.abc import Iterator
from typing import NamedTuple

import cramjam
import google_crc32c

from converter import limits

LOG_BLOCK = 32_768
TABLE_MAGIC = bytes.fromhex("57fb808b247547db")
_LOG_HEADER = 7
_FOOTER = 48
_WHOLE, _FIRST, _MIDDLE, _LAST = 1, 2, 3, 4
# What follows each tag of a manifest record: v is a varint, s a string.
_MANIFEST_FIELDS = {1: "s", 2: "v", 3: "v", 4: "v", 5: "vs", 6: "vv", 7: "vvvss", 9: "v"}
_LOG_NUMBER, _REMOVED_TABLE, _ADDED_TABLE = 2, 6, 7


class CorruptError(ValueError):
    pass


class TornError(CorruptError):
    """A log ends inside a record, as it does after a crash. All that came before is sound."""


class Entry(NamedTuple):
    key: bytes
    sequence: int
    value: bytes | None
    """None for a deletion."""


class _Cursor:
    def __init__(self, data: bytes) -> None:
        self.data, self.offset = data, 0

    def __bool__(self) -> bool:
        return self.offset < len(self.data)

    def take(self, length: int) -> bytes:
        self.offset += length
        if self.offset > len(self.data):
            raise CorruptError("a record is cut short")
        return self.data[self.offset - length : self.offset]

    def fixed(self, length: int) -> int:
        return int.from_bytes(self.take(length), "little")

    def varint(self) -> int:
        value = 0
        for shift in range(0, 70, 7):
            byte = self.take(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise CorruptError("a number does not end")

    def string(self) -> bytes:
        return self.take(self.varint())


def checksum(data: bytes) -> bytes:
    crc: int = google_crc32c.value(data)
    return (((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF).to_bytes(4, "little")


def _verify(data: bytes, stored: bytes, offset: int) -> None:
    if checksum(data) != stored:
        raise CorruptError(f"the checksum at byte {offset} does not match")


def _log_records(data: bytes) -> Iterator[bytes]:
    offset, fragments = 0, list[bytes]()
    while offset < len(data):
        room = LOG_BLOCK - offset % LOG_BLOCK
        if room < _LOG_HEADER or not any(memoryview(data)[offset : offset + room]):
            offset += room
            continue
        end = offset + _LOG_HEADER + int.from_bytes(data[offset + 4 : offset + 6], "little")
        if end > offset + room:
            raise CorruptError(f"the record at byte {offset} is longer than its block")
        if end > len(data):
            raise TornError(f"it ends inside the record at byte {offset}")
        _verify(data[offset + 6 : end], data[offset : offset + 4], offset)
        kind = data[offset + 6]
        if kind not in ((_MIDDLE, _LAST) if fragments else (_WHOLE, _FIRST)):
            raise CorruptError(f"the fragment at byte {offset} is out of order")
        fragments.append(data[offset + _LOG_HEADER : end])
        if kind in (_WHOLE, _LAST):
            yield b"".join(fragments)
            fragments = []
        offset = end
    if fragments:
        raise TornError("it ends inside its last record")


def live_files(manifest: bytes) -> tuple[set[int], int]:
    """Gives the numbers of the tables in use, and of the first log that is not yet in a table."""
    tables: set[tuple[int, int]] = set()
    first_log = None
    for record in _log_records(manifest):
        cursor = _Cursor(record)
        while cursor:
            if (tag := cursor.varint()) not in _MANIFEST_FIELDS:
                raise CorruptError(f"it has a field of unknown kind {tag}")
            values = [cursor.varint() if kind == "v" else len(cursor.string()) for kind in _MANIFEST_FIELDS[tag]]
            if tag == _LOG_NUMBER:
                first_log = values[0]
            elif tag == _ADDED_TABLE:
                tables.add((values[0], values[1]))
            elif tag == _REMOVED_TABLE:
                tables.discard((values[0], values[1]))
    if first_log is None:
        raise CorruptError("its manifest is empty or cut short")
    return {number for _level, number in tables}, first_log


def log_entries(log: bytes) -> Iterator[Entry]:
    for record in _log_records(log):
        cursor = _Cursor(record)
        sequence, count = cursor.fixed(8), cursor.fixed(4)
        for number in range(count):
            is_put = cursor.fixed(1)
            yield Entry(cursor.string(), sequence + number, cursor.string() if is_put else None)


def table_entries(table: bytes) -> Iterator[Entry]:
    if not table.endswith(TABLE_MAGIC):
        raise CorruptError("it does not end as a table does")
    footer = _Cursor(table[-_FOOTER:])
    _filters_offset, _filters_size, *index = (footer.varint() for _ in range(4))
    read_up_to = unpacked = 0
    for _, handle in _block_entries(_block(table, *index)):
        cursor = _Cursor(handle)
        offset, size = cursor.varint(), cursor.varint()
        if offset < read_up_to:
            raise CorruptError("its blocks overlap")
        block, read_up_to = _block(table, offset, size), offset + size
        if (unpacked := unpacked + len(block)) > limits.UNPACKED_BYTES:
            raise CorruptError(f"it unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MiB")
        for key, value in _block_entries(block):
            trailer = int.from_bytes(key[-8:], "little")
            yield Entry(key[:-8], trailer >> 8, value if trailer & 0xFF else None)


def _block(table: bytes, offset: int, size: int) -> bytes:
    end = offset + size
    _verify(table[offset : end + 1], table[end + 1 : end + 5], offset)
    stored = table[offset:end]
    if not table[end]:
        return stored
    if _Cursor(stored).varint() > limits.FILE_BYTES:
        raise CorruptError(f"a block unpacks to more than the limit of {limits.FILE_BYTES >> 20} MiB")
    try:
        return bytes(cramjam.snappy.decompress_raw(stored))
    except cramjam.DecompressionError as error:
        raise CorruptError(f"the block at byte {offset} does not unpack: {error}") from error


def _block_entries(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    restarts = int.from_bytes(block[-4:], "little")
    cursor, key = _Cursor(block[: -4 * (restarts + 1)]), b""
    while cursor:
        shared, unshared, length = cursor.varint(), cursor.varint(), cursor.varint()
        key = key[:shared] + cursor.take(unshared)
        yield key, cursor.take(length)
