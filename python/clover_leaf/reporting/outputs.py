"""A tool's files appear whole or not at all, and an earlier use's do not outlive a later one."""

import contextlib
import csv
import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from clover_leaf.reporting.common import BenchmarkError, printable

# By a file's name, a pattern that its start matches if the tool wrote it.
Signatures = Mapping[str, bytes]


def refuse_overwriting(inputs: Iterable[str | Path], outputs: Iterable[Path]) -> None:
    """Under any spelling, and through any link."""
    existing = [output for output in outputs if os.path.exists(output)]
    for source in filter(os.path.exists, inputs):
        for output in existing:
            if os.path.samefile(source, output):
                raise BenchmarkError(f"{output} would replace {source}; choose another --out")


def withdraw(folder: Path, outputs: Signatures, inputs: Iterable[str | Path]) -> None:
    """Removes the last use's results, which a failure would leave to be taken for this one's."""
    refuse_overwriting(inputs, [folder / name for name in outputs])
    for name, signature in outputs.items():
        if (folder / name).is_file():
            with (folder / name).open("rb") as file:
                start = file.read(200)
            if re.search(signature, start):
                (folder / name).unlink()


def write_whole(folder: Path, contents: Mapping[str, bytes]) -> None:
    """No file takes its name until all are written."""
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {name: folder / f".{name}.partial" for name in contents}
    try:
        for name, draft in drafts.items():
            draft.write_bytes(contents[name])
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def as_csv(heading: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = printable(value)
        # Without the apostrophe, a spreadsheet would run this as a formula.
        return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text

    table = io.StringIO()
    csv.writer(table).writerows(map(cell, row) for row in [heading, *rows])
    return table.getvalue()
