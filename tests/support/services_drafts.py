"""Reading the services' saved JSON as far as records."""

import gzip
import json

from citetree.loaders.draft import Draft
from citetree.loaders.records import entry_of
from tests.support.helpers import shared

FOREIGN = [
    {"id": "a", "title": "T", "year": 2020, "references": ["b"], "openalex": "W1", "s2": "f" * 40},
    {"id": "https://openalex.org/W2741809807", "title": "T", "year": 2020, "references": []},
    {"id": "https://openalex.org/W2741809807", "title": "T"},
    {"id": "a", "title": "T", "abstract": "A", "corpusid": 5},
    {"id": "x", "type": "article-journal", "title": "T", "issued": {"date-parts": [[2020]]}},
    {"id": 1091, "title": "T", "n_citation": 3, "indexed_abstract": {}, "references": [5]},
    {"results": [{"title": "T"}], "data": [{"title": "T"}]},
    {},
]
ODD_VALUES = [None, 5, 1.5, True, "text", [], [None], [[1]], ["x"], {}, {"x": None}, [{"x": 1}]]


def objects(*parts):
    path = shared(*parts)
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    if ".jsonl" in path.suffixes:
        return [json.loads(line) for line in content.splitlines()]
    found = json.loads(content)
    return list(filter(None, found)) if isinstance(found, list) else [found]


def entries(module, found):
    """Every object is read by the shape of the first, as a file's are."""
    shape = module.shape_of(found[0])
    read = [each for obj in found for each in shape.entries(obj)]
    return [entry_of(each, "saved") if isinstance(each, Draft) else each for each in read]
