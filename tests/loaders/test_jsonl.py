import gzip
import json
import random

import pytest

from citetree import InputError, Paper
from citetree.loaders import files, jsonl
from citetree.loaders.files import TextFile

CLEAN = '{"id": "a", "title": "Gödel’s Theorem", "year": 1931, "references": ["b"]}\n{"id": "b"}\n'


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "papers"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(jsonl.read(TextFile(path), "source"))

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n  \n\ufeff", 1).rstrip(),
        gzip.compress(CLEAN.encode("utf-8-sig")),
        CLEAN.replace("ö", "o\u0308"),
        CLEAN.replace('"title"', '"Title"').replace('"id"', '"ID"'),
        CLEAN.replace("1931", "1931.0"),
        CLEAN.replace("1931", '"1931-01-15"'),
        CLEAN.replace(" Theorem", "\t\\n Theorem "),
        CLEAN.replace('{"id": "b"}', '{"id": "b", "year": NaN, "title": "", "doi": null}'),
        CLEAN.replace('["b"]', '[{"id": "b"}]'),
    ],
    ids=range(14),
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, saved):
    assert [(x.record, x.problems) for x in read(saved)] == [(x.record, ()) for x in read(CLEAN)]


def test_every_field_is_read_and_unknown_ones_are_kept(read):
    given = {
        "id": 7,
        "title": "T",
        "authors": "B, b; A, a",
        "keywords": ["k"],
        "volume": 3,
        "cited_by_count": "1,204",
        "retracted": "yes",
        "doi": "https://doi.org/10.1/X",
        "pmid": 55,
        "url": "https://arxiv.org/abs/1810.04805",
        "references_status": "withheld",
        "body": "One.\n\nTwo.",
        "shelf": {"row": 2},
    }
    (line,) = read(json.dumps(given))
    assert line.record.paper == Paper(
        "7",
        title="T",
        authors=("B, b", "A, a"),
        keywords=("k",),
        volume="3",
        cited_by_count=1204,
        retracted=True,
        url=given["url"],
        references_status="withheld",
    )
    assert line.record.keys == ("id:7", "doi:10.1/x", "pmid:55", "arxiv:1810.04805")
    assert (line.record.body, line.record.extra) == ("One.\n\nTwo.", {"shelf": {"row": 2}})


def test_a_reference_may_be_an_object_with_any_identifier(read):
    references = [{"DOI": "10.1/X"}, {"pmid": 5, "title": "T"}, {"title": "Only a title"}]
    (line,) = read(json.dumps({"id": "a", "references": references}))
    assert line.record.references == ("doi:10.1/x", "pmid:5")
    assert line.record.extra == {"references": [{"title": "Only a title"}]}


def test_an_empty_reference_list_is_not_a_missing_one(read):
    lines = read('{"id": "a", "references": []}\n{"id": "b"}')
    assert [line.record.paper.references_status for line in lines] == ["known", "unknown"]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (b'{"id": "x", "title": "cut', "not valid JSON"),
        (b'{"title": "nameless"}', 'no "id"'),
        (b'{"id": ["x"]}', "is not text"),
        (b'{"id": "' + b"x" * 2000 + b'"}', "over 1000 characters"),
        (b'{"id": "x", "title": "G\xf6del"}', "save the file as UTF-8"),
        (b"42", "not a JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (json.dumps({"id": "x", "references": ["r"] * 50_001}).encode(), "50,000 references"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_numbered_and_spoils_no_other(read, bad, reason):
    first, second, third = read(b'{"id": "a"}\n\n' + bad + '\n{"id": "é"}'.encode())
    assert (second.number, second.record) == (3, None)
    assert reason in second.problems[0]
    assert (first.record.paper.id, third.record.paper.id) == ("a", "é")


def test_a_bad_field_is_reported_and_kept_aside(read):
    (line,) = read('{"id": "a", "year": "in press", "doi": "n/a", "references": ["b", null, "a"]}')
    assert (line.record.paper.year, line.record.keys) == (None, ("id:a",))
    assert line.record.extra == {"year": "in press", "doi": "n/a", "references": [None]}
    assert [problem.split()[:2] for problem in line.problems] == [
        ["doi", '"n/a"'],
        ["year", '"in'],
        ["the", "reference"],
        ["the", "paper"],
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "it is empty"), ("id,title\n" * 5000, "not valid JSON"), ('[{"id": "a"}]', "jq -c")],
    ids=range(3),
)
def test_a_file_of_another_kind_is_refused_with_the_format(read, content, cause):
    with pytest.raises(InputError, match=f"{cause}.*JSON Lines"):
        read(content)


def test_an_endless_line_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_CHARACTERS", 100)
    with pytest.raises(InputError, match="line 1 is over 100 characters"):
        read("x" * 1000)


def test_any_json_gives_a_storable_record_or_a_reason(read):
    chance = random.Random(0)
    values = [
        None,
        True,
        -1,
        1e400,
        2.5,
        10**30,
        "",
        " x ",
        "\ud800",
        "٢٠٢٠",
        [],
        [[1]],
        [{}],
        {"a": 1},
    ]
    names = [*Paper("a").to_dict(), "references", "body", "pmid", "arxiv"]
    objects = [
        {name: chance.choice(values) for name in chance.sample(names, 12)} for _ in range(800)
    ]
    lines = read("\n".join(map(json.dumps, objects)))
    assert len(lines) == 800
    for line in lines:
        assert line.record or line.problems
        if line.record:
            assert json.dumps(line.record.paper.to_dict(), ensure_ascii=False).encode()
