"""One document of any system, and its page as a reader gets it."""

from tests.builders import Docs, a_module, an_id


def a_thing(name="Gaff", kind="weapon", html="<p>Hooked.</p>", **system):
    identifier = an_id(name.lower().replace(" ", "")[:16])
    return {"_id": identifier, "name": name, "type": kind, "system": {"description": {"value": html}, **system}}


def a_creature(name="Crab", kind="npc", items=(), **system):
    return {"_id": an_id(name.lower()), "name": name, "type": kind, "system": system, "items": list(items)}


def uuid_of(thing):
    return f"Compendium.demo.gear.Item.{thing['_id']}"


def files_of(documents, system):
    packs = {
        "gear": [each for each in documents if "items" not in each],
        "crew": [each for each in documents if "items" in each],
    }
    return a_module(system, **{name: members for name, members in packs.items() if members})


def converted(write, *documents, system="skiff", files=(), **options):
    return Docs(write(files_of(documents, system) | dict(files)), **options)


def lines_of(docs, path="gear/gaff.md"):
    """The lines of a page below its title, without blank ones and the rules of tables."""
    body = docs.pages[path].split("---\n", 2)[2]
    return [line.strip() for line in body.splitlines() if line.strip() and not line.startswith("| ---")][1:]


def front_matter(docs, path="gear/gaff.md"):
    return docs.pages[path].split("---\n")[1]
