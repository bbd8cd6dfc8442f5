"""No wrong kernel gets a figure."""

import json

import pytest

from dilithium_lowmem.base.algorithms import KNOWN
from dilithium_lowmem.base.errors import TranscriptError
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.bench import answers, inputs
from dilithium_lowmem.commands import bench, test
from tests.support import wire

ALGORITHM = KNOWN["ML-DSA-44"]
SIZE = 1312 + 2560 + 2420


def transcript(digests, size=SIZE):
    labels = (f"{part} digest:" for part in answers.PARTS)
    values = {"answer bytes:": size} | dict(zip(labels, digests, strict=True))
    return f"=====\n{wire.figures(values)}+\n#\n"


@pytest.mark.parametrize("name", KNOWN)
@pytest.mark.parametrize("count", [1, pytest.param(16, marks=pytest.mark.long)])
def test_the_recorded_answers_are_dilithium_pys(name, count):
    recorded, fixed = (
        json.loads(answers.RECORDED.read_bytes()),
        inputs.load(inputs.DEFAULT_INPUTS, name),
    )
    found = [answers.digests(KNOWN[name], each) for each in fixed[-count:]]
    assert found == recorded[name][-count:], "run `python -m tools.bench_answers`"


@pytest.mark.parametrize("wrong", range(3))
def test_each_part_is_compared_on_any_input(wrong):
    used = inputs.Input(bytes(32), bytes(59))
    digests = answers.digests(ALGORITHM, used)
    assert answers.check(ALGORITHM.name, [used], transcript(digests))
    digests[wrong] ^= 1
    with pytest.raises(
        TranscriptError, match=f"not ML-DSA-44's answers: the {answers.PARTS[wrong]}"
    ):
        answers.check(ALGORITHM.name, [used], transcript(digests))


def test_another_algorithm_is_not_taken_for_checked():
    used = inputs.draw(1)
    assert not answers.check("Falcon-512", used, transcript([1, 2, 3]))
    assert not answers.check("Dilithium2", used, transcript([1, 2, 3], size=1312 + 2544 + 2420))


@pytest.fixture(scope="module")
def wrong_keccak(tmp_path_factory):
    """With any permutation at all, a scheme still verifies its own signatures."""
    directory = tmp_path_factory.mktemp("keccak")
    (directory / "keccakf1600.c").write_text(f"""
#define KECCAKF1600_PORTABLE
#define KeccakF1600_StatePermute right_permutation
#include "{SOURCE_ROOT / "common/keccak/keccakf1600.c"}"
#undef KeccakF1600_StatePermute

void KeccakF1600_StatePermute(uint64_t *state)
{{
    right_permutation(state);
    state[0] ^= 1;
}}
""")
    return directory


@pytest.mark.parametrize(
    ("main", "arguments"),
    [
        (bench.main, "-i1 -j4"),
        (bench.main, "--nospeed --nohashing"),
        (bench.main, "-i1 --random-inputs"),
        (bench.main, "--whole-job -i1"),
        (bench.main, "--kernels"),
        (test.main, ""),
    ],
    ids=["speed", "stack", "random", "whole job", "kernels", "test"],
)
@pytest.mark.sample("speed")
def test_a_scheme_that_agrees_only_with_itself_fails(
    wrong_keccak, tmp_path, capsys, main, arguments
):
    folders = "--results-dir", tmp_path, "--build-dir", wrong_keccak / "builds"
    words = "ml-dsa-44-lowmem/asm", "-o", "size", "--keccak-dir", wrong_keccak, *folders
    assert main([*map(str, words), *arguments.split()]) == 1
    said = "".join(capsys.readouterr())
    assert "these are not ML-DSA-44's answers" in said and "Kernels of" not in said
    assert [path.name for path in tmp_path.iterdir()] == ["transcripts"]
