"""What to tell someone whose export has no references."""

FETCH = "`citetree fetch --missing` looks them up."
PUBMED = f"PubMed's exports hold no references. {FETCH}"
SCOPUS = 'When exporting from Scopus, tick "Include references" under "Other information".'
WOS = (
    "In the Web of Science Core Collection, export a plain text file with the record content "
    '"Full Record and Cited References".'
)


def for_export_from(source: str) -> str:
    by_source = {"Scopus": SCOPUS, "Web of Science": WOS}
    return by_source.get(source, f"Most files of this kind hold no references. {FETCH}")
