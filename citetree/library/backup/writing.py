"""Writing a backup."""

import hashlib
import json
import logging
import secrets
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any

from citetree.library.backup import manifest, values
from citetree.library.backup.manifest import Manifest, Table
from citetree.library.backup.values import Kind, UnfitValueError
from citetree.schema import graph
from citetree.schema.errors import DatabaseError, InputError
from citetree.schema.progress import Progress
from citetree.schema.reports import BackupReport
from citetree.store import durable, streaming
from citetree.store.connection import Connection
from citetree.store.session import Row, Session
from citetree.store.survey import Survey, survey

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 500
_MOST_NAMED = 20
_OWN_FILES = (".wal", ".shadow", ".checkpoint", ".writing", ".lock", ".gate", ".restoring")
_as_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


def backup(connection: Connection, path: Path, progress: Progress) -> BackupReport:
    try:
        target = path.expanduser().resolve()
        _refuse_to_overwrite(connection, target)
        partial = target.with_name(f"{target.name}.{secrets.token_hex(4)}.partial")
        try:
            with connection.snapshot() as session:
                target.parent.mkdir(parents=True, exist_ok=True)
                written = _write(session, partial, progress)
            durable.move_into_place(partial, target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    except UnfitValueError as error:
        raise DatabaseError(
            f"No backup was made: {error}. Correct it with `citetree cypher --write`."
        ) from error
    for warning in written.warnings:
        log.warning("%s", warning)
    return written.report()


def _refuse_to_overwrite(connection: Connection, target: Path) -> None:
    """Only a backup gives way to a backup."""
    ending = str(target).removeprefix(connection.name)
    if not ending or ending.startswith(_OWN_FILES):
        raise InputError(f"{target} is part of the database. Give the backup another name.")
    if target.exists() and not (target.is_file() and _is_backup_or_empty(target)):
        raise InputError(f"{target} exists and is not a backup. Give the backup another name.")


def _is_backup_or_empty(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return {manifest.FILE, manifest.file_of(graph.MARKER)} <= set(archive.namelist())
    except zipfile.BadZipFile:
        return not path.stat().st_size


def _write(session: Session, path: Path, progress: Progress) -> Manifest:
    created = datetime.now(UTC).isoformat(timespec="seconds")
    found = survey(session)
    kinds: list[Kind] = [*found.nodes.values(), *found.edges.values()]
    counts = [streaming.count(session, kind) for kind in kinds]
    done, total = 0, sum(counts)

    def advance(rows: int) -> None:
        nonlocal done
        progress(done := done + rows, total)

    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED, compresslevel=manifest.LEVEL) as archive:
        tables = []
        for kind, count in zip(kinds, counts, strict=True):
            rows = _with_text(found, kind, streaming.table(session, kind) if count else iter(()))
            tables.append(_write_table(archive, kind, rows, advance))
            streaming.check_count(kind, count, tables[-1].rows)
        written = Manifest(graph.FORMAT_VERSION, created, tables, _warnings(found))
        archive.writestr(manifest.FILE, written.to_json())
    return written


def _write_table(
    archive: zipfile.ZipFile, kind: Kind, rows: Iterator[Row], advance: Callable[[int], None]
) -> Table:
    name, digest, count = manifest.file_of(kind), hashlib.sha256(), 0
    with archive.open(name, "w", force_zip64=True) as file:
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            data = _lines(kind, some)
            file.write(data)
            digest.update(data)
            count += len(some)
            advance(len(some))
    return Table(kind, name, count, digest.hexdigest())


def _lines(kind: Kind, rows: Sequence[Row]) -> bytes:
    lines = [_as_json(row).encode() for row in values.to_json(kind, rows)]
    if len(longest := max(lines, key=len)) >= manifest.MAX_LINE_BYTES:
        key = rows[lines.index(longest)][0]
        raise UnfitValueError(f"{kind.name} {key!r:.80} is over {manifest.MAX_LINE_BYTES >> 20} MB")
    return b"\n".join(lines) + b"\n"


def _with_text(found: Survey, kind: Kind, rows: Iterator[Row]) -> Iterator[Row]:
    as_text = [(owner.name, name) in found.as_text for owner, name in values.columns_of(kind)]
    if not any(as_text):
        return rows
    return ([_text(v) if turn else v for v, turn in zip(r, as_text, strict=True)] for r in rows)


def _text(value: Any) -> str | None:
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return None if value is None else str(value)


def _warnings(found: Survey) -> tuple[str, ...]:
    def listed(things: Iterable[str]) -> str:
        names = sorted(things)
        more = len(names) - _MOST_NAMED
        return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")

    warnings = []
    if found.left_out:
        warnings.append(f"The backup leaves out {listed(found.left_out)}.")
    if found.as_text:
        warnings.append(f"The backup holds {listed(map('.'.join, found.as_text))} as text.")
    return tuple(warnings)
