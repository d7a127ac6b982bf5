"""The emulator catches the bugs that are planted in tests/cuda/planted_bugs.cu."""

import os
import subprocess

import pytest
from support.running import variant

ORDERS = ["forwards", "backwards", "shuffled"]
RIGHT_SUM = "1953"


def planted(name, order="shuffled"):
    return subprocess.run(
        [variant("emulated").with_name("planted_bugs"), name],
        env=os.environ | {"EMULATED_CUDA_ORDER": order},
        capture_output=True,
        text=True,
        check=False,
    )


def printed(name, order="shuffled"):
    return planted(name, order).stdout.splitlines()[0]


def test_a_correct_kernel_gives_one_answer_in_every_order():
    assert [printed("correct", order) for order in ORDERS] == [RIGHT_SUM] * 3


def test_a_missing_barrier_changes_the_answer():
    assert [printed("missing_barrier", order) for order in ORDERS] == [RIGHT_SUM, "nan", "nan"]


def test_a_race_between_blocks_changes_the_answer():
    assert printed("race_between_blocks", "forwards") == "448"
    assert printed("race_between_blocks", "backwards") == "0"


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("overrun", "ran past an allocation"),
        ("underrun", "ran past an allocation"),
        ("shared_overrun", "ran past its shared memory"),
        ("host_read", "host code touched device memory"),
        ("divergent_barrier", "the same barrier"),
    ],
)
def test_faults_end_the_process(name, fault):
    result = planted(name)
    assert result.returncode == 70
    assert fault in result.stderr


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("unset_memory", "nan"),
        ("copy_waited_for", "128"),
        ("copy_read_early", "nan"),
        ("missing_synchronise", "nan"),
        ("source_changed_after_upload", "1063"),
        ("block_too_large", "invalid configuration argument"),
        ("grid_too_tall", "invalid configuration argument"),
        ("too_much_shared_memory", "invalid argument"),
    ],
)
def test_nothing_is_more_lenient_than_cuda_promises(name, output):
    assert printed(name) == output
