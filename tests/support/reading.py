"""Files through their reader and the cleaning, with no database."""

from dataclasses import dataclass

from citetree.loaders import formats
from citetree.loaders.archives import inputs_at
from citetree.loaders.draft import Reading, Skip
from citetree.loaders.records import Entry, entry_of


@dataclass
class Read:
    reading: Reading
    entries: list[Entry]
    skips: list[Skip]

    @property
    def papers(self):
        return [entry.record.paper for entry in self.entries]


def read_file(path, content=None, columns=None):
    """Reads the one file at the path, after writing the content there if any is given."""
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    for file, _ in inputs_at(path)[0].files():
        reading = formats.read(file, columns)
        found = [e if isinstance(e, Skip) else entry_of(e, "source") for e in reading.entries]
        return Read(
            reading,
            [each for each in found if isinstance(each, Entry)],
            [each for each in found if isinstance(each, Skip)],
        )
    raise AssertionError(f"{path} holds no file")
