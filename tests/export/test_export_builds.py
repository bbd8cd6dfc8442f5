"""The exported directories against our glue, which compiles each source separately."""

import ast
import shutil
from dataclasses import replace

import pytest

from dilithium_lowmem.bench.measure import check_one_answer
from dilithium_lowmem.commands import export
from dilithium_lowmem.export import layout, skiplist
from dilithium_lowmem.firmware import build, parse
from dilithium_lowmem.firmware.select import Implementation, select
from dilithium_lowmem.firmware.toolchain import cross_tool
from dilithium_lowmem.run import make_runner
from dilithium_lowmem.vectors import suites
from dilithium_lowmem.vectors.target import Target
from tests.support.commands import run
from tests.support.implementations import Host, expected_rounds

QEMU = make_runner("mps2-an386")

# Each variant and each level at least once.
SAMPLE = {"ml-dsa-44/m4ftiny", "ml-dsa-44/lowmem", "ml-dsa-65/m4flowmem", "ml-dsa-87/m4fspeed"}
PATHS = [
    pytest.param(each.path, marks=() if each.path.endswith(tuple(SAMPLE)) else pytest.mark.long)
    for each in layout.DIRECTORIES
]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("export") / "my pqm4"
    assert export.main(["--no-skiplist", str(root)]) == 0
    return root


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    return build.Config("mps2-an386", build_dir=tmp_path_factory.mktemp("builds"))


def assert_agrees(lines, implementation):
    result = suites.testvectors(lines, expected_rounds(implementation))
    assert result.count > 0 and not result.mismatches


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.sample("crypto_sign/ml-dsa-65/m4flowmem")
def test_it_passes_and_needs_only_pqm4s_functions(root, config, path):
    each = Implementation.at(root / path)
    parse.check_test(QEMU.run(build.build(each, "test", config)).text)
    assert_agrees(Target(each, config, QEMU).testvectors(), each)

    def symbols(flag):
        return set(run(cross_tool("nm"), "-j", flag, build.build_library(each, config)).split())

    keccak = {f"KeccakF1600_State{name}" for name in ("XORBytes", "ExtractBytes", "Permute")}
    needed = symbols("--undefined-only") - symbols("--defined-only")
    assert needed - {"memcpy", "memmove", "memset"} == keccak | {"PQCLEAN_randombytes"}


def test_the_exported_keccak_gives_the_known_answers(config, tmp_path):
    assert export.main(["--only", "keccak", str(tmp_path)]) == 0
    [each] = select(["ml-dsa-44-lowmem/asm"])
    check_one_answer(each, replace(config, keccak=build.Keccak.at(tmp_path / "common")), QEMU)


def test_the_portable_one_runs_on_the_host(root, config, tmp_path):
    # make has host rules only for the names that pqm4 takes as references.
    copy = shutil.copytree(root / "mupq/crypto_sign/ml-dsa-44/lowmem", tmp_path / "ml-dsa-44/opt")
    each = Implementation.at(copy)
    assert_agrees(Host(each, config).testvectors(), each)


@pytest.mark.long
def test_hashing_time_is_counted(root, config):
    each = Implementation.at(root / "crypto_sign/ml-dsa-44/m4flowmem")
    config = replace(config, platform="stm32f4discovery")
    transcript = make_runner(config.platform, "sim").run(build.build(each, "hashing", config))
    (record,) = parse.records("hashing", transcript.text, 1)
    for total, hashing in zip(parse.CYCLES, parse.HASH_CYCLES, strict=True):
        assert 0.5 < record[hashing] / record[total] < 0.95


@pytest.mark.long
@pytest.mark.parametrize("opt", ["size", "speed"])
@pytest.mark.parametrize("path", [each.path for each in layout.DIRECTORIES[::3]])
def test_wiping_reaches_below_the_deepest_frame(root, config, path, opt):
    def stack(*cflags):
        settings = replace(config, opt=opt, cflags=cflags)
        elf = build.build(Implementation.at(root / path), "stack", settings)
        return parse.records("stack", QEMU.run(elf).text, 1)[0]

    wiped, used = stack(), stack("-DDILITHIUM_STACK_WIPE_BYTES=4")
    assert all(wiped[label] > used[label] for label in parse.STACK[:2]), (wiped, used)


@pytest.mark.long
def test_a_skiplist_entry_covers_stack_keys_and_signature(root):
    (line,) = skiplist.lines([root / "crypto_sign/ml-dsa-44/m4ftiny"])
    (entry,) = ast.literal_eval(line.strip())
    # The figure that pqm4's own genskiplist.py gives.
    assert entry == {"scheme": "ml-dsa-44", "implementation": "m4ftiny", "estmemory": 11264}


@pytest.mark.long
def test_the_command_prints_every_skiplist_entry(root, capsys):
    assert export.main([str(root)]) == 0
    entries = ast.literal_eval("[" + capsys.readouterr().out.partition("skiplist.py:")[2] + "]")
    found = [layout.Directory(each["scheme"], each["implementation"]) for each in entries]
    assert found == list(layout.DIRECTORIES)
