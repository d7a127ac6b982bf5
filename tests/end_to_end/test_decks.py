"""Decks as people write them."""

import csv
import functools
import os
import re

import pytest
from support.cases import rotated
from support.running import ROOT, run, settings, variant

CASES = ROOT / "tests" / "deck-cases"
CLEAN = (CASES / "clean.in").read_text()
with (CASES / "expected.tsv").open() as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t"))


@functools.cache
def clean_digest():
    return run(deck=CLEAN).digest


def decks_that(outcome, *on_ranks):
    """Each deck with that outcome. Rank 0 alone reads a deck, so only some run on several."""
    return pytest.mark.parametrize(
        ("case", "ranks"),
        [
            pytest.param(case, 3 if case["deck"] in on_ranks else 1, id=case["deck"])
            for case in EXPECTED
            if case["outcome"] == outcome
        ],
    )


def sanitized(*arguments, deck):
    return run(*arguments, deck=deck, binary=variant("sanitized"))


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


def with_line(line):
    return changed("*endclover", f"{line}\n*endclover")


@decks_that("same", "bom.in")
def test_untidy_cases(case, ranks):
    result = run(CASES / case["deck"], ranks=ranks)
    assert result.digest == clean_digest()
    # clean.in itself starts gas through a wall.
    assert ["flows through" in warning for warning in result.report["warnings"]] == [True]


@decks_that("warned", "unknown_word.in", "state_covers_nothing.in")
def test_warned_cases(case, ranks):
    result = run(CASES / case["deck"], ranks=ranks)
    assert result.digest == clean_digest()
    (warning,) = (text for text in result.report["warnings"] if case["message_names"] in text)
    assert result.stderr.count(warning) == 1
    assert warning in result.log
    assert run(CASES / case["deck"], "--strict", ranks=ranks).code == 2


@decks_that("doubted")
def test_doubted_cases(case, ranks):
    result = run(CASES / case["deck"], ranks=ranks)
    line = case["line"].replace("-", r"\d+")
    assert result.code == 0
    assert re.search(f"{case['deck']}:{line}: .*{case['message_names']}.*; ", result.stderr)
    assert run(CASES / case["deck"], "--strict").code == 2


@decks_that("refused", "misspelt_key.in", "reversed_domain.in")
def test_refused_cases(case, ranks, tmp_path):
    (tmp_path / "clover.out").write_text("earlier")
    result = run(CASES / case["deck"], ranks=ranks, folder=tmp_path)
    assert result.code == 2
    assert re.search(f"{case['deck']}:{case['line']}: .*{case['message_names']}", result.stderr)
    assert (result.log, result.report) == ("earlier", None)


@decks_that("breaks", "breaks_down.in")
def test_cases_that_break_down(case, ranks):
    result = run(CASES / case["deck"], ranks=ranks)
    assert result.code == result.report["exit_code"] == 3
    assert re.search(
        f"step 1: (the )?{case['message_names']}\\b.* cell \\d+, \\d+ .* density", result.stderr
    )
    assert result.report["error"] in result.log
    assert result.report["final"] is None
    assert not re.search(r"\bnan\b|Clover is finishing", result.log, re.IGNORECASE)


@rotated(
    encoding=["utf-8-sig", "latin-1", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"],
    line_end=["\n", "\r\n", "\r"],
    quick=[("utf-16", "\r\n"), ("latin-1", "\r")],
)
def test_encodings_and_line_ends(encoding, line_end):
    text = changed(" x_cells=24", " x_cells\xa0=\xa024 ! maillé").replace("\n", line_end)
    assert sanitized(deck=text.encode(encoding)).digest == clean_digest()
    wrong = text.replace("ymax=9.0", "ymax=nine")
    assert (
        "clover.in:10: ymax needs a number, not 'nine'"
        in sanitized(deck=wrong.encode(encoding)).stderr
    )


@pytest.mark.parametrize(
    "deck",
    [
        changed("0.001", "1.D-03"),
        changed("0.001", "+.1e\u22122"),
        changed("0.001", "0.001_8"),
        changed("x_cells=24", "x_cells = 2.4E1,"),
        changed("x_cells=24", "x_cells\u2003\u200b\uff1d\f24"),
        changed("x_cells=24", "x_cells=24\u3000! \u4e0a x_cells=3").encode("utf-16"),
        changed("0.001", "1e\u22123").encode("utf-16-be"),
        CLEAN.rstrip() + "\0\0\0",
        changed("geometry=rectangle ", "geometry=rectangle\\ ! more below\n"),
        changed("x_cells=24\n", "x_cells=24 y_cells=\\\n18\n").replace(" y_cells=18\n", ""),
        changed("end_step=20\n", "end_step=20 sealed_walls=0 use_cuda_kernels off "),
        changed(" state 1 density=0.2 energy=1.0\n", "").replace(
            "*endclover", "state 1 energy=1 density=0.2 background *endclover"
        ),
        "About the *clover format\n" + CLEAN + "\x1a",
    ],
    ids=lambda deck: str(len(deck)),
)
def test_other_spellings(deck):
    assert sanitized(deck=deck).digest == clean_digest()


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        ("", "clover.in:1: no line starts with *clover"),
        (bytes(range(256)) * 9, "no line starts with *clover"),
        ("*clover\nx_cells=3\n", "clover.in:1: there is no state 1"),
        (changed("density=0.2 ", ""), ":2: state 1 has no density"),
        (
            changed("density=0.2", "desnity=0.2"),
            ":2: unknown word 'desnity'; did you mean density?",
        ),
        (changed("end_step", "End-Step"), "did you mean end_step?"),
        (changed("*endclover", "*endclove"), "did you mean *endclover?"),
        (changed("rectangle", "rectangel"), "did you mean rectangle?"),
        (changed("=0.25", "=\u20130.25").encode("cp1252"), ":3: xvel needs a number"),
        (changed("x_cells", "x_cel\xb7ls").encode("latin-1"), ":5: 'x_cel?ls' has a character"),
        (with_line("sealed_walls \xb70").encode("latin-1"), ":16: '?0' has a character"),
        (changed("x_cells=24", "x_cells=2\x004"), ":5: x_cells takes one number"),
        (changed("xmax=10.0", "xmax=1\u3130").encode("utf-16"), "xmax needs a number, not '1?'"),
        (changed("rectangle", "sphere"), "3D deck"),
        (changed(" xvel=0.25", "\nxvel=0.25"), ":4: xvel belongs on a state's line"),
        (changed("xvel=0.25", "end_time=1"), ":3: end_time cannot stand within a state"),
        (changed("x_cells=24", "x_cells=1 000"), ":5: x_cells takes one number"),
        (changed("x_cells=24", "x_cells=1,000"), "a comma separates words"),
        (changed("x_cells=24", "x_cells=3e9"), "x_cells is too large"),
        (changed("x_cells=24", "x_cells=2e9"), "x_cells is over the limit"),
        (changed("x_cells=24", "x_cells=0x18"), "x_cells needs a number"),
        (changed("x_cells=24", "24"), ":5: the number 24 has no keyword"),
        (changed("xmax=10.0", "xmax=10²"), "xmax needs a number, not '10?'"),
        (changed("xmax=10.0", "xmax=1e999"), "xmax is too large"),
        (changed("xmax=10.0", "xmax=1e-200"), "outside the range"),
        (changed("xmax=10.0", "xmax=" + "1" * 5000), "xmax needs a number"),
        (changed("0.04", "0"), "max_timestep must be more than zero"),
        (with_line("gamma=1"), "gamma must be more than 1"),
        (with_line("sealed_walls=2"), "sealed_walls is a switch"),
        (with_line("//end_step=3"), ":16: '//' does not start a comment"),
        (with_line("state"), "state has no value"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_other_refusals(deck, message):
    result = sanitized(deck=deck)
    assert result.code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    ("deck", "warning"),
    [
        (CLEAN, ":3: state 2 gives a wall its xvel"),
        (with_line("test_problem 2"), "test_problem 2 has a mesh of 960x960 cells, not 24x18"),
        (changed("xvel=0.25", "xvel=9 xvel=0.25"), ":3: xvel is given again"),
        (CLEAN + CLEAN, "a second *clover block is ignored"),
        (with_line("state 3 density=1 geometry=point xmin=11"), "state 3 covers no cell"),
    ],
    ids=lambda value: value[-30:],
)
def test_other_warnings(deck, warning):
    assert warning in sanitized(deck=deck).stderr


def doubts(deck, *arguments):
    """The warnings, less the one that clean.in has."""
    result = sanitized("--check", *arguments, deck=deck)
    assert result.code == 0, result.stderr
    return [line for line in result.stderr.splitlines() if "flows through" not in line]


@pytest.mark.parametrize(
    ("deck", "warning"),
    [
        (with_line("gamma 1.4;end_time 3"), ":16: end_time is ignored, because ';'"),
        (with_line("gamma=1.4 ; ideal gas; sealed_walls"), ":16: sealed_walls is ignored"),
        (with_line("use_c_kernels; state 3 density=1"), ":16: state is ignored"),
        (changed(" xvel=0.25", "; xvel=0.25"), ":3: xvel is ignored"),
        (changed("*clover\n", "*clover; gamma=2\n"), ":1: gamma is ignored"),
        (with_line("% gamma=2"), ":16: '%' does not start a comment"),
        (with_line("C gamma=2"), ":16: 'c' does not start a comment"),
        (changed("xvel=0.25", "-- xvel=0.25"), ":3: '--' does not start a comment"),
        (changed(" energy=1.0", ""), ":2: state 1 has no energy, so 0 is used"),
        (changed(" ymax=2.0", ""), ":3: state 2 has no ymax,"),
        (changed("rectangle", "circle"), ":3: state 2 has no radius,"),
        (with_line("state 3 density=1 energy=1 geometry=point"), "has no xmin or ymin,"),
        (changed(" ymax=2.0 xvel=0.25", "\nymax=2.0"), ":4: ymax sets the domain here"),
    ],
    ids=lambda value: value[-30:],
)
def test_other_doubts(deck, warning):
    assert warning in doubts(deck)[0]


def test_a_semicolon_in_an_override_is_doubted():
    (warning,) = doubts(CLEAN, "--set", "x_cells=30;y_cells=30")
    assert "--set: y_cells is ignored" in warning


@pytest.mark.parametrize(
    "deck",
    [
        with_line("gamma=1.4; gamma of air"),
        with_line("gamma=1.4; was gamma=2"),
        with_line("gamma=1.4 ! air; end_time=3 // later"),
        "Title; x_cells=3 // old\n" + CLEAN,
        changed("energy=1.0", "energy=0"),
        changed(" xmax=10.0", "state 3 density=1 energy=1 geometry=point xmin=1 ymin=1\nxmax=10"),
    ],
    ids=range(6),
)
def test_plain_decks_are_not_doubted(deck):
    assert doubts(deck) == []


def test_an_unknown_test_problem_gets_no_verdict():
    result = run(CASES / "unknown_test.in")
    assert (result.code, result.report["test"]) == (0, None)
    assert not re.search("PASSED|FAILED", result.log)


def test_a_test_problem_of_another_mesh_says_how_to_turn_it_off():
    deck = with_line("test_problem 2")
    result = run(deck=deck)
    assert result.code == 1
    (advice,) = re.findall("exit code 1. Turn it off with (.*)", result.stderr)
    assert run(*advice.split(), deck=deck).digest == clean_digest()


def test_strict_passes_a_deck_without_warnings():
    quiet = changed(" xvel=0.25", "")
    assert run("--strict", deck=quiet).code == 0
    assert run("--strict", deck=quiet.replace("*endclover", "colour=blue")).code == 2


def test_words_without_effect_are_listed_in_the_log():
    listed = re.findall(r"No effect: (\w+)", run(CASES / "other_ports.in").log)
    assert listed == ["use_c_kernels", "tiles_per_chunk", "opencl_vendor", "ratio"]


def test_the_log_holds_a_deck_that_gives_the_same_run():
    first = run(ROOT / "tests/answers/overlap.in", *settings(end_step=7, gamma=5 / 3))
    again = run(deck=first.log)
    assert again.digest == first.digest
    assert len(again.report["warnings"]) == len(first.report["warnings"])


def test_deck_text_reaches_the_outputs_escaped(tmp_path):
    path = tmp_path / 'a "deck"\\\t\udcff.in'
    path.write_bytes(with_line('"quo\\ted"%s').encode() + b"\xff\xfe")
    result = run(path, binary=variant("sanitized"))
    assert result.report["run"]["deck"].endswith('a "deck"\\\t\ufffd.in')
    assert "'\"quo\\ted\"%s'" in result.report["warnings"][0]
    result = sanitized(deck=with_line("red\x1b[31m\x9b€"))
    assert "'red?[31m??' has a character" in result.stderr
    assert "\x1b" not in result.stderr + result.stdout


def test_the_report_keeps_a_paths_utf8_and_replaces_its_other_bytes(tmp_path):
    valid = "é€\U0001f340"
    # Overlong, a surrogate, past the last character, and cut short.
    invalid = b"\xc0\xaf" + b"\xed\xa0\x80" + b"\xf4\x90\x80\x80" + b"\xe2\x82"
    path = tmp_path / os.fsdecode(valid.encode() + invalid)
    path.write_text(CLEAN)
    result = run(path, binary=variant("sanitized"))
    assert result.report["run"]["deck"].endswith(valid + "\ufffd" * len(invalid))


def test_a_long_deck_is_read_to_its_end_past_bytes_that_are_not_utf8():
    deck = changed(" x_cells", "! maillé\n" * 20000 + " x_cells")
    assert sanitized(deck=deck.encode("latin-1")).digest == clean_digest()


@pytest.mark.slow
def test_limits_on_size_and_states():
    def points(count):
        line = "state {} density=1 geometry=point xmin=1 ymin=1"
        return with_line("\n".join(line.format(number) for number in range(3, count + 1)))

    assert run(*settings(end_step=1), deck=points(100000)).code == 0
    assert "limit of 100000 states" in run(deck=points(100001)).stderr
    assert run(deck=changed(" x_cells", " " * (15 << 20) + "x_cells")).digest == clean_digest()
    assert "limit of 16 MiB" in run("/dev/zero").stderr
    flood = run(deck=with_line("\n".join(f"colour_{k}" for k in range(5000))))
    assert len(flood.report["warnings"]) == 101


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 168, 287, 487])
def test_our_own_decks_are_free_of_warnings(number):
    result = run(ROOT / "decks" / f"test_problem_{number}.in", "--check", "--strict")
    assert result.code == 0
    assert f"test_problem={number}\n" in result.stdout
