"""What the tools share with each other, and with the benchmarks."""

import io
import shlex
import subprocess
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TextIO

CHECKOUT = Path(__file__).resolve().parents[3]


class BenchmarkError(Exception):
    """A run that failed, or whose results cannot be believed."""


def complain(message: str) -> None:
    for line in f"{Path(sys.argv[0]).name}: {message}".split("\n"):
        print(printable(line), file=sys.stderr)


class Outlet(io.FileIO):
    """Drops what is written once its reader, such as `head`, has left."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def outlet_for(stream: TextIO) -> TextIO:
    buffer = io.BufferedWriter(Outlet(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(buffer, stream.encoding, "backslashreplace", line_buffering=True)


def exit_code_of(action: Callable[[], int]) -> int:
    """Any failure gives 2. Python's own exit code for one is 1, which here means "slower"."""
    # Dying of SIGPIPE would abandon jobs, and lose the verdict's exit code.
    sys.stdout, sys.stderr = (stream and outlet_for(stream) for stream in (sys.stdout, sys.stderr))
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


def installed_binary() -> str:
    installed = Path(sys.argv[0]).with_name("clover_leaf")
    return str(installed if installed.is_file() else CHECKOUT / "clover_leaf")


def output_of(command: list[str], environment: dict[str, str] | None = None) -> str:
    with subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as process:
        try:
            output, errors = process.communicate()
        except KeyboardInterrupt:
            # A launcher that is killed outright leaves its ranks running.
            process.terminate()
            process.communicate()
            raise
    if process.returncode != 0:
        raise BenchmarkError(
            f"{shlex.join(command)} exited with {process.returncode}:\n{errors.strip()}"
        )
    return output


def printable(text: str) -> str:
    """Spells out control characters, which a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def listed(names: Sequence[str], most: int = 4) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """As Markdown, lined up so that it also reads well as it is."""
    lines = [[printable(text).replace("|", "\\|") for text in row] for row in [heading, *rows]]
    widths = [max(len(line[k]) for line in lines) for k in range(len(heading))]
    for row in [lines[0], ["-" * width for width in widths], *lines[1:]]:
        cells = [text.ljust(width) for text, width in zip(row, widths, strict=True)]
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
