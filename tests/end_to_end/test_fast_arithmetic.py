"""--arithmetic fast has bits of its own, which are the same however it is run."""

import json
import math
import re
from functools import cache

import numpy as np
import pytest
from support import accurate
from support.answers import EXTENSIONS, SMALL, deck_of
from support.cases import cases, rotated
from support.fields import run_for_fields
from support.known import Known
from support.random_decks import random_traced_problem
from support.references import results_of_answer
from support.running import OTHER_FLAGS, ROOT, SCHEDULES, WAYS, run, settings, variant

FAST = "--arithmetic=fast"
LIVELY = ["impact", "walls", "overlap", "all_options", "conserving", "tracers_outflow"]


@cache
def fast_run(name):
    return run(deck_of(name), FAST, "--schedule=per-kernel")


def saved(report, folder):
    (folder / "expected.json").write_text(json.dumps(report))
    return f"--expect={folder / 'expected.json'}"


@cases("name", quick=["impact", "cold", "all_options"], slow=[*SMALL, *EXTENSIONS])
def test_it_gives_the_recorded_digest(name):
    Known("fast", name).check()


@rotated(
    name=LIVELY,
    way=WAYS,
    ranks=[1, 2, 3, 4],
    times=3,
    quick=[
        ("all_options", "fused", 4),
        ("impact", "fused", 1),
        ("walls", "loops", 2),
        ("overlap", "cuda per-kernel", 1),
        ("all_options", "cuda fused", 1),
    ],
)
def test_every_way_gives_the_same_bits(name, way, ranks):
    binary, arguments = WAYS[way]
    result = run(deck_of(name), FAST, *arguments, binary=binary, ranks=ranks, threads=1 + ranks % 3)
    assert result.results == fast_run(name).results
    assert result.digest != results_of_answer(name)["digest"]


@pytest.mark.slow
@pytest.mark.parametrize("build", OTHER_FLAGS)
def test_every_build_gives_the_same_bits(build):
    for name in ["impact", "all_options"]:
        assert run(deck_of(name), FAST, binary=variant(build)).results == fast_run(name).results


@rotated(seed=range(30), most_ranks=[1, 2, 4], quick=[(12, 2), (27, 1)])
def test_random_decks_with_sanitizers_and_poisoned_memory(seed, most_ranks):
    problem = random_traced_problem(seed)
    ranks, arguments = problem.shared_out(most_ranks, "fused")
    fast = [FAST, *settings(scheme="cloverleaf")]
    result = run(*fast, *arguments, deck=problem.deck, ranks=ranks, binary=variant("sanitized"))
    assert result.results == run(*fast, "--backend=loops", deck=problem.deck).results


@cases("name", quick=["overlap", "all_options"], slow=[*SMALL, *LIVELY[3:]])
def test_it_moves_the_answer_about_as_little_as_the_last_bit_of_gamma_does(name):
    report, exact = run_for_fields(deck_of(name))

    def departure(*arguments):
        fields = run_for_fields(deck_of(name), *arguments)[1]
        return max(np.abs(np.subtract(fields[key], exact[key])).max() for key in exact)

    gamma = math.nextafter(report["run"]["settings"]["gamma"], 9)
    assert 0 < departure(FAST) < 1e-9 + 30 * departure(*settings(scheme="cloverleaf", gamma=gamma))


@cases("number", quick=[1], slow=[2])
def test_it_passes_the_test_problem(number):
    assert run(ROOT / f"decks/test_problem_{number}.in", FAST).report["test"]["passed"]


@pytest.mark.parametrize(("number", "arithmetic"), [(3, "fast"), (3, "exact"), (1, "fast")])
def test_only_a_fast_miss_of_test_problem_3_is_put_down_to_rounding(number, arithmetic):
    result = run(f"--arithmetic={arithmetic}", *settings(test_problem=number, end_step=2))
    assert result.code == 1
    for text in (result.log, result.report["error"]):
        assert ("amplifies rounding" in text) == ((number, arithmetic) == (3, "fast"))


@pytest.mark.parametrize(("number", "arithmetic"), [(3, "fast"), (3, "exact"), (2, "fast")])
def test_a_check_warns_of_that_miss_before_the_run_is_made(number, arithmetic):
    deck = ROOT / f"decks/test_problem_{number}.in"
    result = run(deck, f"--arithmetic={arithmetic}", "--check", "--ranks=1")
    is_warned = "warning: test_problem 3 amplifies rounding" in result.stderr
    assert (result.code, is_warned) == (0, (number, arithmetic) == (3, "fast"))


def test_another_name_is_refused():
    result = run("--arithmetic=quick", ranks=2)
    assert (result.code, "takes exact or fast, not 'quick'" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("scheme", "asked", "used"),
    [
        ("cloverleaf", "exact", "exact"),
        ("cloverleaf", "fast", "fast"),
        ("accurate", "fast", "exact"),
        ("accurate", "exact", "exact"),
    ],
)
def test_every_output_works_and_tells_what_ran(scheme, asked, used, tmp_path):
    problem = [deck_of("walls"), *settings(scheme=scheme, end_step=4)]
    outputs = ["--profile", "--trace=trace.svg", *settings(visit_frequency=2, image_frequency=2)]
    result = run(*problem, f"--arithmetic={asked}", *outputs, folder=tmp_path)
    assert result.digest == run(*problem, f"--arithmetic={used}").digest
    assert result.report["run"]["arithmetic"] == used
    # The accurate scheme rounds in neither of CloverLeaf's ways, so only the JSON key names one.
    has_choice = scheme == "cloverleaf"
    rounding = re.search(r"(?m)^ Rounding .*", result.log)[0]
    assert re.findall("exact|fast|accurate", rounding) == [used if has_choice else scheme]
    assert ("No effect: --arithmetic" in result.log) != has_choice
    caption = f"The {scheme} scheme" + f", {used} arithmetic" * has_choice
    assert f"{caption}: 4 steps" in (tmp_path / "trace.svg").read_text()
    assert len([*tmp_path.glob("*.vtk"), *tmp_path.glob("*.png")]) == 6
    assert "Profiler Output" in result.log


@pytest.mark.parametrize("problem", [[deck_of("impact"), FAST], [accurate.deck_of("far_field")]])
def test_either_schedule_writes_the_same_vtk_file(problem, tmp_path):
    files = []
    for schedule in SCHEDULES:
        run(
            *problem,
            f"--schedule={schedule}",
            *settings(end_step=5, visit_frequency=5),
            folder=tmp_path,
        )
        files.append((tmp_path / "clover.00000.00001.00005.vtk").read_bytes())
    assert files[0] == files[1]


def test_expect_compares_digests_within_an_arithmetic_and_energies_across(tmp_path):
    deck, fast = deck_of("tracers_outflow"), fast_run("tracers_outflow").report
    assert run(deck, FAST, saved(fast, tmp_path)).code == 0
    assert run(deck, saved(fast, tmp_path)).code == 0
    assert run(deck, FAST, saved(run(deck).report, tmp_path)).code == 0
    other_bits = saved(fast | {"digest": 16 * "0"}, tmp_path)
    assert "with digest" in run(deck, FAST, other_bits).report["error"]
    other_tracers = saved(fast | {"tracers": {"digest": 16 * "0"}}, tmp_path)
    assert "tracers ended with digest" in run(deck, FAST, other_tracers).report["error"]
    energy = {"kinetic_energy": 1.0001 * fast["final"]["kinetic_energy"]}
    other_energy = saved(fast | {"final": energy}, tmp_path)
    assert "with kinetic energy" in run(deck, other_energy).report["error"]


def test_a_bare_digest_is_held_to_whatever_the_arithmetic():
    deck = deck_of("impact")
    assert run(deck, FAST, "--expect", fast_run("impact").digest).code == 0
    missed = run(deck, FAST, "--expect", results_of_answer("impact")["digest"])
    assert (missed.code, "its arithmetic is fast" in missed.stderr) == (1, True)


def test_fast_copies_check_each_other_against_an_exact_report(tmp_path):
    torus = [deck_of("periodic"), *settings(end_step=10)]
    result = run(*torus, FAST, "--replicate=2x1", saved(run(*torus).report, tmp_path))
    assert result.code == 0, result.stderr
    assert result.report["copies"]["digest"] == run(*torus, FAST).digest


def test_a_checkpoint_passes_between_the_two(tmp_path):
    deck, path = deck_of("conserving"), tmp_path / "half.h5"
    run(deck, FAST, f"--checkpoint={path}", *settings(end_step=10))
    assert run(deck, FAST, "--restart", path).digest == fast_run("conserving").digest
    exact = run(deck, "--restart", path).report["final"]
    assert exact == pytest.approx(results_of_answer("conserving")["final"], rel=1e-9)
