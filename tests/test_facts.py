import marshal

from converter.facts import DocumentFact, FactFinder, FactTable, TextFact
from converter.model import Document, File, Passage


def an_item(html, **data):
    document = Document("Item", "oar", "Oar", File("oar.json"), packed=marshal.dumps(data))
    document.passages.append(Passage(document, "description", html, html, document.file))
    return document


def test_a_fact_is_worked_out_once_for_equal_texts_and_again_after_a_change():
    calls = []

    @TextFact
    def shouted(text):
        calls.append(text.html)
        return text.html.upper()

    first, second = an_item("ahoy"), an_item("ahoy")
    finder = FactFinder([shouted])
    finder.prepare(first, {})
    finder.prepare(second, {})
    assert shouted(first.passages[0]) == shouted(second.passages[0]) == "AHOY"
    second.passages[0].html = "avast"
    assert (shouted(first.passages[0]), shouted(second.passages[0])) == ("AHOY", "AVAST")
    assert calls == ["ahoy", "avast"]


def test_a_fact_about_a_document_follows_its_data():
    price = DocumentFact(lambda document, data: data.get("price"))
    document = an_item("", price=3)
    FactFinder([price]).prepare(document, document.fields())
    assert price(document) == 3
    document.packed = marshal.dumps({})
    assert price(document) is None


def test_a_table_finds_the_texts_that_have_a_fact_whether_or_not_it_was_worked_out():
    capitals = TextFact(lambda text: tuple(filter(str.isupper, text.html)))
    documents = [an_item("Yo Ho"), an_item("hush"), an_item("Heave")]
    first, _, last = passages = [document.passages[0] for document in documents]
    for document in documents:
        assert FactTable(passages).having(capitals) == [(first, ("Y", "H")), (last, ("H",))]
        FactFinder([capitals]).prepare(document, {})
    last.html = "heave Up"
    assert FactTable(passages).having(capitals) == [(first, ("Y", "H")), (last, ("U",))]
