"""Another C library gives the same bits, and reads the same decks."""

import pytest
from cross_builds import built
from support.answers import EXTENSIONS, TINY, assert_known_answer, deck_of
from support.making import shell
from support.running import ROOT, SCHEDULES, run

MUSL = built("musl")


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_known_answers(schedule: str) -> None:
    assert b"ld-musl" in MUSL.read_bytes()
    for name in [*TINY, *EXTENSIONS]:
        assert_known_answer(name, run(deck_of(name), f"--schedule={schedule}", binary=MUSL))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_decks_in_other_encodings(encoding: str) -> None:
    deck = "! d\u00e9j\u00e0 vu\n" + deck_of("tube_x").read_text()
    assert_known_answer("tube_x", run(deck=deck.encode(encoding), binary=MUSL))


def test_the_library(tmp_path) -> None:
    library = f"{MUSL.with_name('libclover.so.0')} -Wl,-rpath,{MUSL.parent}"
    line = f"musl-gcc -I{ROOT}/include {ROOT}/examples/shortest.c {library} && ./a.out"
    assert "1.8228036731" in shell(line, tmp_path).stdout
