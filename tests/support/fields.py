"""Fields as text: what --dump writes, and what tests/answers/*.fields hold."""

import tempfile
from pathlib import Path

from .answers import read_tracers
from .running import run


def read_fields(path):
    """Each field's rows, from the bottom."""
    lines, fields = iter(Path(path).read_text().splitlines()), {}
    for heading in lines:
        name, width, height = heading.split()
        fields[name] = [[float(value) for value in next(lines).split()] for _ in range(int(height))]
        assert {len(row) for row in fields[name]} == {int(width)}
    return fields


def run_for_fields(*arguments, **options):
    """The report, and the fields by name. Any tracers are among them, as `tracers`."""
    with tempfile.TemporaryDirectory() as folder:
        result = run("--dump=dump", "--quiet", *arguments, folder=folder, **options)
        assert result.code == 0, result.stderr
        fields = read_fields(Path(folder, "dump/fields.txt"))
        if result.report["tracers"]:
            fields["tracers"] = read_tracers(Path(folder, "dump/tracers.csv"))
        return result.report, fields
