"""The unit of work: all that can be known from one file alone.

A worker reads the file, repairs its texts and works out their facts, all in one trip. The cache keeps the result.
"""

import pickle
from functools import lru_cache, partial

from converter.cache import Cache, key_of
from converter.facts import Fact, FactFinder
from converter.lint import engine
from converter.read.base import HtmlField, Job, ReadResult
from converter.read.containers import read_container
from converter.read.files import UnreadableError, read_bytes
from converter.repair.passages import repair_passage
from converter.rules.extract import extraction
from converter.workers import Workers

FACTS: dict[str, Fact] = {fact.name: fact for fact in (extraction, *engine.FACTS)}


def analyse(job: Job, facts: FactFinder) -> ReadResult:
    """Reads one file, repairs its texts, and works out those facts about its texts and documents."""
    result = read_container(job)
    documents = [document for root in result.documents for document in root.walk()]
    for document in documents:
        for passage in list(document.passages):
            result.faults += repair_passage(passage)
    for document in documents:
        facts.prepare(document, result.fields.get(document) or document.fields())
    result.fields.clear()
    return result


def analyse_all(workers: Workers, cache: Cache, fact_names: tuple[str, ...], jobs: list[Job]) -> dict[Job, ReadResult]:
    """Gives the result of each job, from the cache or else from a worker."""
    keys = {job: key for job in jobs if cache.is_on and (key := _key(job, fact_names))}
    cached = cache.load(keys.values())
    results = {job: cached[key] for job, key in keys.items() if key in cached}
    missed = [(job, keys.get(job)) for job in jobs if job not in results]
    with cache.storing() as store:
        for (job, _), (data, key) in workers.start("Reading", partial(_analyse_in_worker, fact_names), missed):
            results[job] = pickle.loads(data)
            if key:
                store(key, data)
    return {job: results[job] for job in jobs}


def _analyse_in_worker(fact_names: tuple[str, ...], task: tuple[Job, bytes | None]) -> tuple[bytes, bytes | None]:
    """Gives the pickled result, and the key to cache it under. There is none if the file was saved in the meantime."""
    job, key = task
    result = analyse(job, _finder_of(fact_names))
    is_unchanged = key is not None and key == _key(job, fact_names)
    return pickle.dumps(result, pickle.HIGHEST_PROTOCOL), key if is_unchanged else None


@lru_cache
def _finder_of(fact_names: tuple[str, ...]) -> FactFinder:
    return FactFinder([FACTS[name] for name in fact_names])


def _key(job: Job, fact_names: tuple[str, ...]) -> bytes | None:
    try:
        contents = [read_bytes(file) for file in (job.file, *job.companions)]
    except UnreadableError:
        return None  # The reader reports it.
    described = ascii(job._replace(html_fields=())).encode()
    return key_of(described, _described(job.html_fields, fact_names), *contents)


@lru_cache
def _described(html_fields: tuple[HtmlField, ...], fact_names: tuple[str, ...]) -> bytes:
    """Spells out the long part of a key that nearly all jobs share."""
    return ascii((html_fields, fact_names)).encode()
