import pytest

from converter import CompendiumError
from converter.read import glossary
from converter.read.glossary import read_glossary

TERMS = {"Oar": ["Rame", "Aviron"], "Hook, Barbed": ["Croc"]}


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", 'source,target\nOar,Rame|Aviron\n"Hook, Barbed",Croc\n'),
        (
            "a.csv",
            "\ufeffSource;Target;Note\r\n;;\r\n Oar ;Rame;wood, long\r\nOar;Aviron;\r\nHook, Barbed;Croc;\r\nNet;;\r\n",
        ),
        ("a.csv", "sep=;\nOar;Rame|Aviron\nHook, Barbed;Croc"),
        ("a.txt", "Our terms\n\nFrançais\tEnglish\nRame|Aviron\tOar\nCroc\tHook, Barbed\n"),
        ("a.csv", 'location,source,target\n,Oar,Rame|Aviron\n,"Hook, Barbed",Croc\n'),
        ("a.csv", ',Oar,Rame|Aviron\n,"Hook, Barbed",Croc\n'),
        ("a.json", {"Oar": "Rame|Aviron", "Hook, Barbed": "Croc"}),
    ],
    ids=["plain", "spreadsheet", "stated delimiter", "title and languages", "weblate", "empty column", "json"],
)
def test_a_glossary_as_people_save_it(write, name, saved):
    assert read_glossary(str(write({name: saved}) / name)) == TERMS


@pytest.mark.parametrize(
    ("name", "saved", "cause"),
    [
        ("a.csv", "Oar\nNet\n", "two columns"),
        ("a.csv", "Oar,Épée".encode("cp1252"), "save it as UTF-8"),
        ("a.xlsx", b"PK\x03\x04", "save it as CSV"),
        ("a.csv", 'Oar,"Rame\nNet,Filet\n', "quotation mark"),
        ("a.json", ["Oar"], "one object"),
        ("a.csv", "Oar," + "e" * 201, "over 200 characters"),
        ("a.csv", "a,b\nc,d\ne,f\n", "limit of 2 terms"),
        ("a.csv", "Oar,Rame\n" * 100, "larger than the limit"),
    ],
)
def test_a_glossary_that_cannot_be_used_names_the_cause(write, monkeypatch, name, saved, cause):
    monkeypatch.setattr(glossary, "MOST_TERMS", 2)
    monkeypatch.setattr(glossary, "MOST_BYTES", 500)
    with pytest.raises(CompendiumError, match=cause):
        read_glossary(str(write({name: saved}) / name))
