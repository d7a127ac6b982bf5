"""What the tools share with each other, and with the benchmarks."""

import csv
import os
import shlex
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path


class BenchmarkError(Exception):
    """A run that failed, or whose results cannot be believed."""


def complain(message: str) -> None:
    for line in f"{Path(sys.argv[0]).name}: {message}".split("\n"):
        print(printable(line), file=sys.stderr)


def exit_code_of(action: Callable[[], int]) -> int:
    """Any failure gives 2. Python's own exit code for one is 1, which here means "slower"."""
    try:
        return action()
    except (BenchmarkError, OSError) as error:
        complain(str(error))
    except Exception:
        traceback.print_exc()
    return 2


def command_of(text: str) -> tuple[str, ...]:
    """A binary, perhaps with arguments. Runs are made in a scratch folder, so its path is fixed."""
    try:
        binary, *arguments = [text] if Path(text).is_file() else shlex.split(text)
    except ValueError as error:
        raise BenchmarkError(f"there is no binary {text!r}") from error
    if not Path(binary).is_file():
        raise BenchmarkError(f"there is no binary {binary}")
    return (str(Path(binary).resolve()), *arguments)


def refuse_overwriting(inputs: Iterable[str | Path], outputs: Iterable[Path]) -> None:
    """Under any spelling, and through any link."""
    existing = [output for output in outputs if os.path.exists(output)]
    for source in filter(os.path.exists, inputs):
        for output in existing:
            if os.path.samefile(source, output):
                raise BenchmarkError(f"{output} would replace {source}; choose another --out")


def printable(text: str) -> str:
    """Spells out control characters, which a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def listed(names: Sequence[str], most: int = 4) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def write_csv(path: Path, heading: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = printable(value)
        # Without the apostrophe, a spreadsheet would run this as a formula.
        return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text

    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(map(cell, row) for row in [heading, *rows])


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """As Markdown, lined up so that it also reads well as it is."""
    lines = [[printable(text).replace("|", "\\|") for text in row] for row in [heading, *rows]]
    widths = [max(len(line[k]) for line in lines) for k in range(len(heading))]
    for row in [lines[0], ["-" * width for width in widths], *lines[1:]]:
        cells = [text.ljust(width) for text, width in zip(row, widths, strict=True)]
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
