"""Sides, gravity and the time step's controls, as a deck gives them and stored files hold them."""

import re

import h5py
import pytest
from support.cases import cases
from support.fields import run_for_fields
from support.running import run, settings

TUBE = """*clover
state 1 density=0.125 energy=2
state 2 density=1 energy=2.5 geometry=rectangle xmin=0 xmax=0.5 ymin=0 ymax=0.1
x_cells=20 y_cells=8 xmax=1 ymax=0.4 end_step=12 scheme=cloverleaf
"""
SIDES = [f"{side}_boundary" for side in ("left", "right", "bottom", "top")]
# Each makes another problem of TUBE. With it is the keyword that a message names first.
OTHER_PROBLEMS = [
    ("x_boundary=periodic", "left_boundary"),
    ("y_boundary=outflow", "bottom_boundary"),
    ("left_boundary=outflow", "left_boundary"),
    ("right_boundary=outflow", "right_boundary"),
    ("x_boundary=outflow left_boundary=reflect top_boundary=outflow", "right_boundary"),
    ("x_gravity=0.1", "x_gravity"),
    ("y_gravity=-0.1", "y_gravity"),
    ("timestep_factor=0.5", "timestep_factor"),
    ("conserve_energy", "conserve_energy"),
]
on_other_problems = cases(("line", "keyword"), quick=OTHER_PROBLEMS[4::4], slow=OTHER_PROBLEMS)


def printed_deck(text):
    return re.search(r"(?ms)^\*clover$.*?^\*endclover$", text)[0]


@cases(
    ("line", "sides"),
    quick=[("top_boundary=reflect y_boundary=outflow", "reflect reflect outflow reflect")],
    slow=[
        ("X_Boundary=Periodic", "periodic periodic reflect reflect"),
        ("left_boundary=periodic right_boundary=periodic", "periodic periodic reflect reflect"),
        ("y_boundary=outflow top_boundary=reflect", "reflect reflect outflow reflect"),
    ],
)
def test_a_side_outranks_its_axis_in_either_order(line, sides):
    found = run("--strict", deck=TUBE + line).report["run"]["settings"]
    assert [found[name] for name in SIDES] == sides.split()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("left_boundary=periodic", "left_boundary is periodic, but right_boundary is reflect"),
        ("top_boundary=outflow\ny_boundary=periodic", "bottom_boundary is periodic, but top_"),
        ("x_boundary=perodic", "unknown x_boundary 'perodic'; did you mean periodic?"),
        (
            "top_boundary=open",
            "unknown top_boundary 'open'; give reflect, outflow, periodic or inflow",
        ),
        ("x_boundary", "x_boundary has no value"),
        ("timestep_factor=1.01", "timestep_factor must be more than zero and at most 1, not 1.01"),
        ("timestep_factor=0", "timestep_factor must be more than zero and at most 1, not 0"),
        ("min_timestep=0", "min_timestep must be more than zero"),
        ("pressure=1", "pressure belongs on a state's line"),
        ("state 3 density=1 pressure=1 energy=1 geometry=point", "state 3 has both pressure and"),
        ("state 3 density=1e-9 pressure=1e305 geometry=point", "state 3's pressure is too large"),
    ],
)
def test_bad_input_is_refused_by_line_and_cause(line, message):
    result = run("--check", deck=TUBE + line)
    assert (result.code, f"clover.in:5: {message}" in result.stderr) == (2, True), result.stderr


@cases(
    ("word", "meant"),
    quick=[("gravity_y", "y_gravity"), ("gravity", "x_gravity or y_gravity")],
    slow=[
        ("gravty_y", "y_gravity"),
        ("cellsy", "y_cells"),
        ("max_y", "ymax"),
        ("boundary_top", "top_boundary"),
        ("timestep_max", "max_timestep"),
        ("end_time_exact", "exact_end_time"),
        ("z_tracers", "x_tracers or y_tracers"),
    ],
)
def test_a_word_in_another_order_is_told_its_own_axis(word, meant):
    result = run("--check", deck=f"{TUBE}{word}=1")
    assert (result.code, f"'{word}'; did you mean {meant}?" in result.stderr) == (2, True)


def test_an_axis_that_both_its_sides_outrank_draws_a_warning():
    deck = TUBE + "left_boundary=outflow right_boundary=outflow"
    result = run("--check", "--set=x_boundary=periodic", deck=deck)
    assert "--set: x_boundary has no effect" in result.stderr


@pytest.mark.parametrize(
    ("line", "warns"),
    [("", True), ("right_boundary=outflow", True), ("x_boundary=periodic", False)],
)
def test_only_a_wall_is_warned_of_gas_that_flows_through(line, warns):
    result = run("--check", deck=TUBE.replace("energy=2\n", "energy=2 xvel=1\n") + line)
    assert (result.code, "flows through" in result.stderr) == (0, warns)


@cases(
    ("line", "keyword"),
    quick=[OTHER_PROBLEMS[6], ("x_tracers=2 y_tracers=2", None)],
    slow=OTHER_PROBLEMS,
)
def test_a_published_answer_is_doubted_under_other_physics(line, keyword):
    result = run("--check", "--strict", "--set", line)
    doubted = re.findall(r"test_problem 1 does not set (\w+)", result.stderr)
    assert (result.code, doubted) == ((2, [keyword]) if keyword else (0, []))


@cases("ranks", quick=[3], slow=[1])
def test_copies_of_a_torus_each_hold_its_answer(ranks):
    deck = TUBE + "x_boundary=periodic y_boundary=periodic conserve_energy x_gravity=1 ymax=0.5"
    one = run_for_fields(deck=deck)[1]["density"]
    report, fields = run_for_fields("--replicate=2x4", deck=deck, ranks=ranks)
    assert fields["density"] == 4 * [2 * row for row in one]
    assert report["run"]["settings"]["left_boundary"] == "periodic"


def test_copies_have_the_decks_sides_only_on_the_outside():
    deck = TUBE + "left_boundary=outflow top_boundary=outflow"
    second = "\nstate 3 density=1 energy=2.5 geometry=rectangle xmin=1 xmax=1.5 ymin=0 ymax=0.1"
    written_out = run(*settings(x_cells=40, xmax=2), deck=deck + second)
    copies = run("--replicate=2x1", deck=deck, ranks=2)
    assert copies.digest == written_out.digest == run(deck=copies.log).digest


def test_a_pressure_stands_for_the_energy_under_the_final_gamma():
    by_pressure = TUBE.replace("energy=2.5", "pressure=1.25")
    result = run("--strict", "--set=gamma=1.5", deck=by_pressure)
    assert result.digest == run(deck=TUBE + "gamma=1.5").digest == run(deck=result.log).digest
    state = result.report["run"]["settings"]["states"][1]
    assert (state["pressure"], state["energy"]) == (1.25, 2.5)


POINT = "state 3 density=2 energy=1 geometry=point xmin=0.8 ymin=0.2"


@cases(
    ("changes", "old", "new"),
    quick=[
        (["state 2 energy=4"], "energy=2.5", "energy=4"),
        (["state 2 pressure=9", "state 2 energy=3 density=2"], "1 energy=2.5", "2 energy=3"),
        (["state 3 density=2", "state 3 energy=1 geometry=point xmin=0.8 ymin=0.2"], "", POINT),
    ],
    slow=[
        (["state 1 pressure=3", "gamma=1.5"], "energy=2\n", "pressure=3\ngamma=1.5\n"),
        (["state 2 geometry=circle radius=0.3"], "rectangle", "circle radius=0.3"),
    ],
)
def test_set_changes_the_keys_that_it_names_in_a_state(changes, old, new):
    edited = TUBE.replace(old, new) if old else TUBE + new
    result = run("--strict", *[f"--set={change}" for change in changes], deck=TUBE)
    expected = run(deck=edited)
    assert result.digest == expected.digest
    assert printed_deck(result.log) == printed_deck(expected.log)


def test_a_state_is_judged_as_set_leaves_it():
    lacking = TUBE.replace(" energy=2.5", "")
    assert run("--check", "--strict", "--set=state 2 energy=1", deck=lacking).code == 0
    for change, deck, message in [
        ("state 2 geometry=circle", TUBE, "--set: state 2 has no radius"),
        ("state 3 energy=1", TUBE, "--set: state 3 has no density"),
        ("state 2 energy=1 pressure=1", TUBE, "--set: state 2 has both"),
        ("state 3 energy=2", f"{TUBE}{POINT}\n{POINT}", "clover.in:6: state 3 is given twice"),
    ]:
        result = run("--check", "--strict", "--set", change, deck=deck)
        assert (result.code, message in result.stderr) == (2, True), result.stderr


def test_the_log_leaves_out_what_a_deck_does_not_use():
    defaults = (
        "x_boundary=reflect x_gravity=0 conserve_energy=0 timestep_factor=1 min_timestep=1e-7"
    )
    printed = printed_deck(run("--check", deck=TUBE + defaults).stdout)
    assert not re.search("boundary|gravity|conserve|factor|min_time|interval|pressure", printed)


@on_other_problems
def test_the_printed_deck_reads_back_as_the_same_problem(line, keyword):
    first = run(deck=TUBE + line)
    again = run("--strict", deck=first.log)
    assert again.report["run"]["settings"] == first.report["run"]["settings"]
    assert again.digest == first.digest
    assert (
        first.report["run"]["settings"][keyword] != first.report["run"]["problem_defaults"][keyword]
    )


@on_other_problems
def test_stored_files_tell_one_problem_from_another(line, keyword, tmp_path):
    decks = {1: TUBE, 2: TUBE + line}
    for number, deck in decks.items():
        run(f"--checkpoint={number}.h5", f"--json={number}.json", deck=deck, folder=tmp_path)
        with h5py.File(tmp_path / f"{number}.h5") as file:
            assert file.attrs["format"] == number
    for number, deck in decks.items():
        options = {"deck": deck, "folder": tmp_path}
        own = run(f"--restart={number}.h5", f"--expect={number}.json", "--strict", **options)
        assert own.code == 0, own.stderr
        other = run(f"--restart={3 - number}.h5", **options)
        assert (other.code, f"another problem: its {keyword} is" in other.stderr) == (2, True)
        other = run(f"--expect={3 - number}.json", "--check", **options)
        assert f"these differ: {keyword}" in other.stderr


@cases(
    "edit",
    quick=[lambda attributes: attributes.create("y_gravity", attributes.pop("x_gravity"))],
    slow=[
        lambda attributes: attributes.pop("x_gravity"),
        lambda attributes: attributes.modify("top_boundary", 77),
    ],
)
def test_a_checkpoints_problem_cannot_be_edited(edit, tmp_path):
    deck = TUBE + "x_gravity=1 top_boundary=outflow"
    run("--checkpoint=c.h5", deck=deck, folder=tmp_path)
    with h5py.File(tmp_path / "c.h5", "r+") as file:
        edit(file.attrs)
    result = run("--restart=c.h5", deck=deck, folder=tmp_path)
    assert (result.code, "attributes have been altered" in result.stderr) == (2, True)


def test_the_factor_scales_the_cfl_limit_before_the_decks_own_caps():
    def first_dt(**values):
        return run(*settings(end_step=1, **values), deck=TUBE).report["final"]["time"]

    assert first_dt(timestep_factor=0.3) == 0.3 * first_dt()
    assert first_dt(timestep_factor=0.5, max_timestep=1e-3) == 1e-3


def test_air_in_a_millimetre_box_needs_only_a_lower_floor():
    air = """*clover
    state 1 density=1.2 pressure=1e5
    state 2 density=12 pressure=1e6 geometry=rectangle xmin=0 xmax=5e-4 ymin=0 ymax=1e-3
    x_cells=100 y_cells=2 xmax=1e-3 ymax=1e-3 end_time=6e-7 exact_end_time scheme=cloverleaf
    """
    assert run("--set=scheme=accurate", deck=air).code == 0  # which has no such floor
    refused = run(deck=air)
    assert (refused.code, "lower min_timestep" in refused.stderr) == (3, True)
    small = run("--set=min_timestep=1e-12", deck=air).report["final"]
    # The equations have no length of their own, so a box of a metre holds the same flow.
    large = run(deck=air.replace("e-4", "e-1").replace("e-3", "").replace("e-7", "e-4"))
    for mean in ["pressure", "step"]:
        assert small[mean] == pytest.approx(large.report["final"][mean], rel=1e-6)
