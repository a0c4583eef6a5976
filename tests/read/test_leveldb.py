"""The packs in tests/data were written by Foundry's own CLI from fixtures/saltmere; `make packs` writes them again."""

import json
import shutil
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter import Compendium, CompendiumError
from converter.read.leveldb_files import LOG_BLOCK, CorruptError, checksum, live_files, log_entries, table_entries
from tests.builders import FIXTURES, ROOT, Docs, a_page, an_id, snapshot

PACKS = ROOT / "tests/data/packs"
TOLLS = f"!journal.pages!{an_id('harbour')}.{an_id('tolls')}"
CELLAR = f"!journal.pages!{an_id('harbour')}.{an_id('cellar')}"


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def string(text):
    return varint(len(text.encode())) + text.encode()


def framed(record):
    room = LOG_BLOCK - 7
    parts = [record[start : start + room] for start in range(0, len(record), room)]
    kinds = [1] if len(parts) == 1 else [2, *[3] * (len(parts) - 2), 4]
    bodies = [bytes([kind]) + part for kind, part in zip(kinds, parts, strict=True)]
    return b"".join(checksum(body) + (len(body) - 1).to_bytes(2, "little") + body for body in bodies)


def log_of(changes):
    operations = [
        b"\1" + string(key) + string(json.dumps(new)) if new else b"\0" + string(key) for key, new in changes.items()
    ]
    return framed((1000).to_bytes(8, "little") + len(changes).to_bytes(4, "little") + b"".join(operations))


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(PACKS / "lore", tmp_path / "lore")


def test_built_packs_give_the_same_docs_as_their_sources_and_stay_untouched(tmp_path):
    sources = shutil.copytree(FIXTURES / "saltmere", tmp_path / "sources")
    built = shutil.copytree(sources, tmp_path / "built", ignore=shutil.ignore_patterns("packs"))
    shutil.copytree(PACKS, built / "packs")
    assert Docs(built).pages == Docs(sources).pages
    assert snapshot(built / "packs") == snapshot(PACKS)


def test_a_checkout_with_sources_and_a_build_gives_each_document_once(tmp_path):
    checkout = shutil.copytree(FIXTURES / "saltmere", tmp_path / "checkout")
    shutil.copytree(PACKS, checkout / "packs", dirs_exist_ok=True)
    [finding] = Compendium(checkout).lint()
    assert finding.file.endswith("_source/gear/storm-lantern.json")


def test_edits_and_deletions_that_are_only_in_the_log(pack):
    long_page = a_page("Tolls", f"<p>{'Free today. ' * 9000}</p>")
    journal = {"_id": an_id("harbour"), "name": "Harbour", "pages": [an_id("tolls")]}
    changes = {TOLLS: long_page, CELLAR: None, f"!journal!{an_id('harbour')}": journal, "!users!u": {"name": "Hush"}}
    (pack / "000004.log").write_bytes(log_of(changes))
    text = Docs(pack).text
    assert text.count("Free today.") == 9000
    assert not [words for words in ("harbour master", "false lights", "Hush") if words in text]


def test_a_torn_last_edit_is_noted_and_the_rest_read(pack):
    (pack / "000004.log").write_bytes(log_of({TOLLS: a_page("Tolls", "<p>Free.</p>")})[:-5])
    docs = Docs(pack)
    assert "harbour master" in docs.text
    assert any("unfinished last edit" in finding.message for finding in docs.conversion.findings)


@pytest.mark.parametrize("name", ["000005.ldb", "MANIFEST-000002"])
def test_a_flipped_bit_is_noticed(pack, name):
    data = bytearray((pack / name).read_bytes())
    data[20] ^= 1
    (pack / name).write_bytes(data)
    with pytest.raises(CompendiumError, match=f"{name}: the database is damaged: the checksum"):
        Compendium(pack)


def test_an_empty_manifest_is_damage(pack):
    (pack / "MANIFEST-000002").write_bytes(b"")
    with pytest.raises(CompendiumError, match="damaged: its manifest is empty"):
        Compendium(pack)


def test_a_missing_table_is_named(pack):
    (pack / "000005.ldb").unlink()
    with pytest.raises(CompendiumError, match=r"000005\.ldb is missing"):
        Compendium(pack)


@given(st.integers(0, 1496), st.binary(min_size=1, max_size=8))
def test_a_damaged_table_is_refused_or_read_unchanged(offset, noise):
    table = (PACKS / "lore/000005.ldb").read_bytes()
    offset %= len(table)
    with suppress(CorruptError):
        assert list(table_entries(table[:offset] + noise + table[offset + len(noise) :])) == list(table_entries(table))


@given(st.binary(min_size=1, max_size=60))
def test_nonsense_under_a_good_checksum_is_refused_cleanly(record):
    with suppress(CorruptError):
        assert all(isinstance(entry.key, bytes) for entry in log_entries(framed(record)))
    with suppress(CorruptError):
        assert live_files(framed(record))[1] >= 0
