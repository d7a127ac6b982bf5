import contextlib
import os
import pty
import re
import subprocess

from support import accurate
from support.answers import deck_of
from support.running import command, environment, run


def at_terminal(*arguments, folder, term="xterm"):
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen(
        command(*arguments), cwd=folder, env=environment(TERM=term), stdout=theirs
    ):
        os.close(theirs)
        with contextlib.suppress(OSError):  # how a terminal ends
            while text := os.read(ours, 65536):
                shown += text
    os.close(ours)
    return shown.decode()


def test_a_terminal_gets_a_progress_line_and_a_closing_summary(tmp_path):
    shown = at_terminal(deck_of("walls"), folder=tmp_path)
    progress = r"\r\x1b\[K +\d+%  step \d+  time \S+  \S+ ns a cell a step  \d+:\d\d:\d\d left\r"
    assert re.search(progress, shown)
    assert " Step  " not in shown
    assert (tmp_path / "clover.out").read_text().count(" Step  ") == 160

    first, *_, last = run(deck_of("walls")).report["summaries"]
    for label, key in [("Mass", "mass"), ("Total energy", "total_energy")]:
        assert (
            f"{100 * (last[key] / first[key] - 1):+.2e}"
            == re.search(rf"{label} .* drift (\S+) %", shown)[1]
        )


def test_progress_is_towards_whichever_end_the_deck_gives(tmp_path):
    for name in ["walls", "jet"]:
        shown = at_terminal(accurate.deck_of(name), folder=tmp_path)
        assert int(re.search(r"(\d+)%  step 1 ", shown)[1]) < 10


def test_pipes_and_dumb_terminals_get_plain_lines(tmp_path):
    for shown in [run().stdout, at_terminal(folder=tmp_path, term="dumb")]:
        assert shown.count(" Step  ") == 75
        assert "\x1b" not in shown


def test_quiet_draws_nothing(tmp_path):
    assert "\x1b" not in at_terminal("--quiet", folder=tmp_path)
