"""What a running system adds to pages. Its answers are given here, so that no code has to run."""

from converter.cache import Cache
from converter.config import Config
from converter.loading import Loader
from converter.sandbox.answers import Unknown
from converter.sheets import SystemAnswers
from converter.systems.base import system_data
from converter.workers import Workers
from tests.builders import a_module
from tests.sheets.pages import a_creature, a_thing


class AnsweringSystem:
    def __init__(self, prepared=None, words=None):
        self._prepared, self._words = prepared, words

    def prepare(self, documents):
        return [(each, {"system": self._prepared(each)}) for each in documents if self._prepared]

    def enrich(self, uses):
        return {use: self._words[use[0]] for use in uses}


def asked(write, system, files):
    with Workers(1) as workers:
        packages = Loader(Config(), workers, Cache(None)).read([str(write(files))]).packages
    answers = SystemAnswers()
    answers.ask(system, packages)
    return answers, packages[0]


def test_only_results_that_tell_documents_apart_are_added(write):
    def prepared(crab):
        might = system_data(crab)["might"]["value"]
        return {"vigor": 7 * might, "luck": 3, "might": {"value": might, "mod": 1 + might, "step": might}}

    crew = [a_creature(f"Crab{number}", might={"value": number}) for number in range(1, 8)]
    answers, package = asked(write, AnsweringSystem(prepared), a_module("skiff", crew=crew))
    crab = next(each for each in package.documents() if each.name == "Crab2")
    assert answers.with_results(crab, system_data(crab)) == {"might": {"value": 2, "mod": 3}, "vigor": 14}
    assert answers.derived(crab)["luck"] == 3


def test_only_words_that_a_reader_can_use_are_kept(write):
    words = {"[[tide ebb]]": "Low water", "[[depth 4]]": Unknown("it needs a canvas"), "[[lookup @x]]": "@x"}
    thing = a_thing(html=f"<p>{' '.join(words)} [[/r 1d6]]</p>")
    answers, _ = asked(write, AnsweringSystem(words=words), a_module("skiff", gear=[thing]))
    assert list(answers.words.values()) == ["Low water"]
