"""From the paths that the user gave to packages full of documents: list, plan, read, fill."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from converter.model import DataField, Fault, File, Pack, Package, Passage, Span
from converter.read.base import HtmlField, Job, ReadResult
from converter.read.containers import read_container
from converter.read.filling import PackFiller, ReadFile, ReadJobs, join_adventures, join_children, path_of_part
from converter.read.leveldb import MARKER
from converter.read.listing import STDIN, list_input
from converter.read.manifests import html_fields, is_manifest
from converter.read.planning import Plan, plan_input


@dataclass(frozen=True)
class ReadOptions:
    """What the project's settings say about reading. Paths start from the working folder."""

    exclude: Sequence[str] = ()
    packs: Mapping[str, str] = field(default_factory=dict)
    """The folder or file of a pack, by its name."""
    known: Sequence[Package] = ()
    """Packages that were read before, whose manifests may declare HTML fields for these."""


def _read_in_turn(jobs: list[Job]) -> dict[Job, ReadResult]:
    return {job: read_container(job) for job in jobs}


def read_inputs(
    paths: Sequence[str],
    with_paths: Sequence[str] = (),
    options: ReadOptions | None = None,
    read: ReadJobs = _read_in_turn,
) -> tuple[list[Package], list[Fault]]:
    """Reads the packages at some paths, and gives them with the faults that reading found.

    A path inside one of `with_paths` is read as a part of that package, so its documents get their true UUIDs.
    """
    options = options or ReadOptions()
    loose = Package("", "", "loose")
    plans: list[Plan] = []
    faults: list[Fault] = []
    wanted_parts: list[tuple[Plan, set[Path]]] = []
    for given, parts in _inputs(paths, with_paths).items():
        tree = list_input(given, options.exclude)
        found = plan_input(tree, loose, options.packs)
        plans += found
        if parts is None:
            faults += tree.faults
        else:
            wanted_parts += [(plan, parts) for plan in found]
    _add_html_fields(plans, options.known)
    for plan, parts in wanted_parts:
        _narrow(plan, parts, read)
    _drop_repeats(plans, across_inputs=len(paths) > 1)
    faults += _fill(plans, read(_in_reading_order(plans)), read)
    packages = [plan.package for plan in plans if plan.package is not loose]
    if loose.packs or loose.languages:
        packages.append(loose)
    return packages, faults


def _inputs(paths: Sequence[str], with_paths: Sequence[str]) -> dict[str, set[Path] | None]:
    """Gives the inputs to list, each with the parts of it that were asked for, or None for all of it."""
    inputs: dict[str, set[Path] | None] = {}
    for given in paths:
        path = Path(given)
        if around := package_around(given, with_paths):
            if (parts := inputs.setdefault(around, set())) is not None:
                parts.add(path.resolve())
        else:
            inputs[str(path.parent) if _stands_for_its_folder(path) else given] = None
    return inputs


def package_around(given: str, with_paths: Sequence[str]) -> str | None:
    """Gives the one of `with_paths` that a path is inside, if there is one."""
    if given == STDIN or not Path(given).exists():
        return None
    folders = Path(given).resolve().parents
    return next((each for each in with_paths if Path(each).resolve() in folders), None)


def _stands_for_its_folder(path: Path) -> bool:
    """Whether a path is a manifest, which stands for its package, or a file of a LevelDB."""
    return path.is_file() and ((path.parent / MARKER).is_file() or is_manifest(File(path.name, str(path))))


def _add_html_fields(plans: list[Plan], known: Sequence[Package]) -> None:
    """Tells each job which fields are HTML, by the manifests of its own package, its system and any module."""
    packages = [*known, *(plan.package for plan in plans)]
    declared = {package: fields for package in packages if (fields := tuple(html_fields(package)))}
    for plan in plans:
        systems = {job.system for job, _ in plan.jobs}
        by_system = {system: _fields_for(system, declared) for system in systems}
        if any(by_system.values()):
            plan.jobs = [(job._replace(html_fields=by_system[job.system]), pack) for job, pack in plan.jobs]


def _fields_for(system: str, declared: dict[Package, tuple[HtmlField, ...]]) -> tuple[HtmlField, ...]:
    relevant = [package for package in declared if package.kind != "system" or system in (package.id, "")]
    return tuple(dict.fromkeys(each for package in relevant for each in declared[package]))


def _narrow(plan: Plan, parts: set[Path], read: ReadJobs) -> None:
    """Keeps only the jobs for those files and folders, and for the rest of any document that they are a part of."""
    pack_of = dict(plan.jobs)
    wanted = [job for job in pack_of if _is_among(job, parts)]
    split_documents = {(pack_of[job], root) for job, result in read(wanted).items() for root in _roots(result)}
    packs = {pack for pack, _ in split_documents}
    for job, result in read([job for job, pack in plan.jobs if pack in packs]).items():
        if split_documents.intersection((pack_of[job], root) for root in _roots(result)):
            wanted.append(job)
    wanted += _adventures_around(wanted, pack_of, read)
    plan.jobs = [(job, pack_of[job]) for job in sorted(set(wanted), key=lambda job: job.file.name.split("/"))]


def _adventures_around(parts: list[Job], pack_of: dict[Job, Pack | None], read: ReadJobs) -> list[Job]:
    """Finds the expanded Adventures that list any of those files."""
    names = {posixpath.normpath(job.file.name) for job in parts}
    packs = {pack for job in parts if (pack := pack_of[job]) and pack.kind == "Adventure"}
    results = read([job for job, pack in pack_of.items() if pack in packs])
    return [
        job
        for job, result in results.items()
        if any(path_of_part(job.file.name, listed) in names for listed in result.listed_children)
    ]


def _roots(result: ReadResult) -> set[str]:
    """Gives the ids of the outermost documents that have only a part in this file."""
    keys = [*result.child_keys.values(), *(listed.address for listed in result.listed_children)]
    return {key.rpartition("!")[2].partition(".")[0] for key in keys if key.startswith("!")}


def _is_among(job: Job, parts: set[Path]) -> bool:
    paths = [file.path.resolve() for file in (job.file, *job.companions) if file.path]
    return any(path in parts or not parts.isdisjoint(path.parents) for path in paths)


def _drop_repeats(plans: list[Plan], across_inputs: bool) -> None:
    """Keeps one job for each file that several inputs or manifests lead to, in a package if it has one."""
    seen: set[object] = set()
    for plan in sorted(plans, key=lambda plan: plan.package.kind == "loose"):
        kept = []
        for job, pack in plan.jobs:
            # Following links takes time, and within one input a name is enough.
            place = (job.file.path.resolve(), job.file.member) if across_inputs and job.file.path else job.file.name
            if place not in seen:
                kept.append((job, pack))
            elif pack:
                pack.incomplete = True
            seen.add(place)
        plan.jobs = kept


def _in_reading_order(plans: list[Plan]) -> list[Job]:
    # Large files keep together in folders. Mixed by name, they do not all fall to one worker.
    return sorted((job for plan in plans for job, _ in plan.jobs), key=lambda job: posixpath.basename(job.file.name))


def _fill(plans: list[Plan], results: dict[Job, ReadResult], read: ReadJobs) -> list[Fault]:
    loose_folders = [plan for plan in plans if plan.package.kind == "loose" and plan.jobs and not plan.tree.single]
    undeclared: dict[tuple[str, ...], Pack] = {}
    faults: list[Fault] = []
    for plan in plans:
        files = [ReadFile(job, pack, results[job]) for job, pack in plan.jobs]
        files, in_adventures = join_adventures(files, plan.tree, read)
        faults += in_adventures
        faults += join_children(files)
        faults += PackFiller(plan, undeclared, name_the_input=len(loose_folders) > 1).fill(files)
    return [fault for fault in faults if not _is_in_orphan(fault)]


def _is_in_orphan(fault: Fault) -> bool:
    """Whether a fault is in a child record that no parent lists, and that is therefore in no pack."""
    where = fault.where.passage if isinstance(fault.where, Span) else fault.where
    return isinstance(where, Passage | DataField) and not where.document.uuid
