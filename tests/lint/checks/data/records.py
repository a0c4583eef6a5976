"""Records with data, for the tests of the data checks."""

from tests.builders import an_id


def gear(name):
    return f"Compendium.demo.gear.Item.{an_id(name.lower())}"


def a_thing(name="Gaff", html="<p>Plain.</p>", more=None, **system):
    record = {"_id": an_id(name.lower().replace(" ", "")), "name": name, "type": "loot"}
    return record | {"system": {"description": {"value": html}, **system}} | (more or {})


def an_actor(name, *items, **system):
    return {"_id": an_id(name.lower()), "name": name, "type": "npc", "system": system, "items": list(items)}


def a_charm(key, name="Charm", **system):
    effect = {"_id": an_id("boon"), "name": "Boon", "changes": [{"key": key, "value": "1"}]}
    return a_thing(name, more={"effects": [effect]}, **system)


def a_table(formula, *results):
    """A result is a range, or the fields of one."""
    fields = [{"range": list(each)} if isinstance(each, tuple) else each for each in results]
    rows = [{"_id": an_id(f"row{number}x"), "range": [1, 1]} | each for number, each in enumerate(fields)]
    return {"_id": an_id("flotsam"), "name": "Flotsam", "formula": formula, "results": rows}


def an_adventure(**contents):
    return {"_id": an_id("wreck"), "name": "Wreck", "actors": [], "journal": [], "scenes": []} | contents


def severities(findings):
    return [finding.severity for finding in findings]
