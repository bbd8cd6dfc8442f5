"""--scheme-dir, with mock schemes in the shapes that pqm4's and PQClean's directories take."""

import os
import re
import shutil
from pathlib import Path

import pytest

from dilithium_lowmem.base.errors import BuildError, HarnessError
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.build import Config, build
from dilithium_lowmem.firmware.scheme_dir import config_flags
from dilithium_lowmem.firmware.select import select
from tests.support.project import MOCK
from tests.support.results import load_latest

NAMESPACE = "PQCLEAN_MOCK_CLEAN_"


def scheme(directory, *edits, fault="NONE"):
    """A copy of the mock, with each (pattern, replacement) applied."""
    directory.mkdir(parents=True)
    for source in MOCK.iterdir():
        text = source.read_text()
        for pattern, replacement in edits:
            text = re.sub(pattern, replacement, text)
        (directory / source.name).write_text(text)
    (directory / "fault.h").write_text(f"#define FAULT {fault}\n")
    return directory


NAMESPACED = (r"\b(CRYPTO_|crypto_sign)", NAMESPACE + r"\1")
NAMELESS = (r"#define CRYPTO_ALGNAME.*", "")


def added(directory, **options):
    return select(scheme_dirs=[directory], **options)[-1]


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    """PQClean's shape; pqm4's, with links and config.mk; and a short signature of no known kind."""
    root = tmp_path_factory.mktemp("outside") / "their $tree #1"
    clean = scheme(root / "it's: 100%" / "clean (old)", NAMESPACED)
    linked = root / "crypto_sign/mock/m4f"
    linked.mkdir(parents=True)
    scheme(root / "real", ("#define API_H", '#define API_H\n#include "deep.h"'))
    for name in ("api.h", "sign.c"):
        (linked / name).symlink_to(f"../../../real/{name}")
    (root / "include").mkdir()
    (root / "include/deep.h").touch()
    (linked / "fault.h").write_text("_Static_assert(sizeof TEXT == 4, TEXT);\n")
    (linked / "extra.s").write_text(".text\n")
    (linked / "config.mk").write_text(
        "elf/crypto_sign_mock_m4f_%.elf: CPPFLAGS += -DFAULT=NONE -Iinclude -DTEXT='\"a b\"'\n"
    )
    short = scheme(root / "all/opt", NAMELESS, ("CRYPTO_BYTES 2420", "CRYPTO_BYTES 64"))
    return [f"--scheme-dir={directory}" for directory in (clean, linked, short)]


@pytest.mark.long
def test_benchmarks_give_them_the_same_inputs_as_ours(project, outside, tmp_path):
    flags = [
        "-p",
        "nucleo-l4r5zi",
        "-i",
        "3",
        "--nostack",
        "--nohashing",
        "--results-dir",
        tmp_path,
    ]
    done = project.script("benchmarks.py", "mock/opt", *outside, *flags)
    assert done.returncode == 0, done.stderr

    def signing(name):
        files = sorted((tmp_path / "speed/crypto_sign" / name).iterdir())
        return [int(re.search(r"sign cycles:\n(\d+)", each.read_text())[1]) for each in files]

    # The mock's signing time steps by a hash, over 8,000 cycles, with its input.
    ours = signing("mock/opt")
    assert max(ours) - min(ours) > 8000
    for name in ("it-s-100/clean-old", "mock/m4f"):
        assert signing(name) == pytest.approx(ours, abs=3000)
    assert len(signing("all/opt")) == 3


ANOTHER_ALGORITHM = ('"Dilithium2"', '"Another"')


def bench(project, directory):
    name, results = f"{directory.parent.name}/{directory.name}", directory.parent / "results"
    flags = "--nostack", "--nosize", "--timeout", "10", "-i", "17", "--results-dir", results
    done = project.script("benchmarks.py", name, "--scheme-dir", directory, *flags, "-j", "1")
    assert done.returncode == 0, done.stderr
    return done, results


@pytest.mark.long
def test_another_algorithm_may_draw_until_it_likes_the_result(project, tmp_path):
    picky = (
        r"int status = randombytes\(&rnd, 1\);",
        r"\g<0> while (rnd < 250) randombytes(&rnd, 1);",
    )
    _, results = bench(project, scheme(tmp_path / "picky/ref", ANOTHER_ALGORITHM, picky))
    records = load_latest(results)[1]["speed"]["picky/ref"]
    cycles = [record["sign cycles:"] for record in records]
    assert len(set(cycles)) > 8 and cycles[16] == cycles[0]  # An input fixes all that is drawn.


@pytest.mark.long
def test_another_algorithm_need_not_sign_in_place(project, tmp_path):
    early = r"memmove\(sm \+ CRYPTO_BYTES", r"memset(sm, 0, CRYPTO_BYTES); \g<0>"
    done, _ = bench(project, scheme(tmp_path / "early/ref", ANOTHER_ALGORITHM, early))
    assert "early/ref (17 executions)" in done.stdout


@pytest.mark.long
def test_a_scheme_with_its_own_hash_has_no_hashing_share(project, tmp_path):
    own = r"shake256\(tag, .*", "memcpy(tag, input + 16, TAG_BYTES);"
    done, results = bench(project, scheme(tmp_path / "own/ref", own))
    assert "own/ref has no hashing share" in done.stderr
    assert "own/ref (17 executions)" in done.stdout and "%" not in done.stdout
    assert load_latest(results)[1]["hashing"] == {}


@pytest.mark.long
@pytest.mark.parametrize("holds", [True, False])
def test_habits_of_nist_submissions(project, tmp_path, holds):
    """Sizes under common names, NIST's declaration of randombytes, assert and printf."""
    directory = scheme(
        tmp_path / "habits/ref",
        (
            "#define CRYPTO_BYTES 2420",
            "#define SIGNATURE_BYTES 2420\n#define CRYPTO_BYTES SIGNATURE_BYTES",
        ),
        ("#define API_H", "#define API_H\nint randombytes(unsigned char *, unsigned long long);"),
        ("#include <string.h>", "#include <assert.h>\n#include <stdio.h>\n#include <string.h>"),
        ("if .FAULT == CRASHES.", r'printf("ERROR #\\n"); \g<0>'),
        ANOTHER_ALGORITHM,
        (r"\*smlen = CRYPTO_BYTES", rf"assert(mlen {'>' if holds else '=='} 0); \g<0>"),
    )
    done = project.script("test.py", "habits/ref", "--scheme-dir", directory, "-p", "mps2-an386")
    assert (done.returncode == 0) == holds, done.stderr
    said = done.stdout + done.stderr
    assert holds or ("An assertion failed" in said and "ref/sign.c" in said)


@pytest.mark.long
def test_tests_pass_them_and_catch_a_faulty_one(project, outside, tmp_path):
    faulty = scheme(tmp_path / "mock/opt", NAMESPACED, fault="IGNORES_KEY")
    relative = os.path.relpath(faulty, project.root.parent) + "/"
    done = project.script(
        "test.py", "mock/m4f", *outside, "--scheme-dir", relative, "-p", "nucleo-l4r5zi"
    )
    assert done.returncode == 1
    assert "FAILED mock/opt-2: " in done.stdout and "3 passed, 1 failed" in done.stdout


@pytest.mark.long
def test_vectors_run_as_far_as_the_api_allows(project, tmp_path):
    """Our ML-DSA-44 behind a namespaced api.h with no name and only the three functions."""
    sizes = [("PUBLICKEYBYTES 32", "PUBLICKEYBYTES 1312"), ("KEYBYTES 32", "KEYBYTES (2528 + 32)")]
    directory = scheme(tmp_path / "wrapped/ref", NAMELESS, *sizes, NAMESPACED)
    (directory / "sign.c").write_text(f"""
        #include "{SOURCE_ROOT}/crypto_sign/ml-dsa-44-lowmem/opt/sign.c"
        #define FIVE uint8_t *a, size_t *b, const uint8_t *c, size_t d, const uint8_t *e
        int {NAMESPACE}crypto_sign_keypair(uint8_t *a, uint8_t *b)
        {{ return crypto_sign_keypair(a, b); }}
        int {NAMESPACE}crypto_sign(FIVE) {{ return crypto_sign(a, b, c, d, e); }}
        int {NAMESPACE}crypto_sign_open(FIVE) {{ return crypto_sign_open(a, b, c, d, e); }}
    """)
    flags = ["-p", "mps2-an386", "-o", "size", "--scheme-dir", directory]
    done = project.script("testvectors.py", "wrapped", *flags)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "ok   wrapped/ref: dilithium-py 12, NIST KAT 1\n" in done.stdout
    assert "skipped rare paths for wrapped/ref: it has no crypto_sign_verify" in done.stdout


def test_selection(tmp_path):
    directory = scheme(tmp_path / "theirs/ref", ('"Dilithium2"', '"ml_dsa" "_65"'))
    (tmp_path / "link").symlink_to(directory)

    def names(*words, **options):
        return [
            e.name for e in select(words, scheme_dirs=[directory, tmp_path / "link"], **options)
        ]

    level = [each.name for each in select() if each.algorithm == "ML-DSA-65"]
    assert names() == [*level, "theirs/ref"]
    assert names(level[0], exclude=True) == [*level[1:], "theirs/ref"]
    assert names("dilithium2-lowmem/opt") == ["dilithium2-lowmem/opt", "theirs/ref"]
    assert names("theirs") == names(*level, exclude=True) == ["theirs/ref"]
    ours = select(["ml-dsa-44-lowmem/opt"])
    assert select([ours[0].name], scheme_dirs=[ours[0].directory]) == ours


def test_cflags_reach_the_header(tmp_path):
    directory = scheme(tmp_path / "a/b", ('"Dilithium2"', "NAME"))
    assert added(directory, cflags=['-DNAME="Dilithium5"']).algorithm == "Dilithium5"


def test_config_mk_of_a_moved_or_shared_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-march=native")
    rules = "CFLAGS += -D$(PLATFORM)\n"
    rules += "".join(f"elf/mupq_crypto_sign_{s}_ref_%.elf: CPPFLAGS += -D{s}\n" for s in "xy")
    for name, flag in (("y/ref", "-Dy"), ("moved/away", "-Dx")):
        directory = scheme(tmp_path / name)
        (directory / "config.mk").write_text(rules)
        assert config_flags(directory, "board") == [flag, "-Dboard"]


def test_a_directory_of_the_same_name_is_built_afresh(tmp_path):
    config = Config(opt="debug", build_dir=tmp_path / "build")
    build(added(scheme(tmp_path / "old/a/b"), names=["a"]), "stack", config)
    shutil.rmtree(tmp_path / "old")
    with pytest.raises(BuildError, match="UNHEARD_OF"):
        build(added(scheme(tmp_path / "new/a/b", fault="UNHEARD_OF"), names=["a"]), "stack", config)


@pytest.mark.parametrize(
    ("files", "path", "message"),
    [
        ({}, "a/c", "does not exist"),
        ({}, "a/b/api.h", "is not a directory"),
        ({}, "a", "has no api.h; did you mean .*a/b"),
        ({"api.h": None}, "a/b", "has no api.h; it is not a pqm4 scheme"),
        ({"sign.c": None}, "a/b", "has no .c, .s or .S file"),
        ({"my sign.c": ""}, "a/b", "make cannot build .*my sign.c"),
        ({"ntt.S": Path("../gone.S")}, "a/b", "is a link to ../gone.S, which does not exist"),
        ({"api.h": "#define CRYPTO_BYTES 1"}, "a/b", "lacks CRYPTO_PUBLICKEYBYTES, .*_open$"),
        ({"api.h": "#define CRYPTO_CIPHERTEXTBYTES 1"}, "a/b", "key encapsulation"),
        ({"api.h": '#include "gone.h"'}, "a/b", "(?s)cannot compile .*gone.h"),
        (
            {"api.h": "#define A_CRYPTO_PUBLICKEYBYTES\n#define B_CRYPTO_PUBLICKEYBYTES"},
            "a/b",
            "several namespaces, not one: A_, B_",
        ),
        ({"config.mk": "nonsense"}, "a/b", "(?s)cannot read .*missing separator"),
    ],
)
def test_what_is_no_scheme_is_refused(tmp_path, files, path, message):
    directory = scheme(tmp_path / "a/b")
    for name, content in files.items():
        if content is None:
            (directory / name).unlink()
        elif isinstance(content, Path):
            (directory / name).symlink_to(content)
        else:
            (directory / name).write_text(content + "\n")
    with pytest.raises(HarnessError, match=message):
        added(tmp_path / path)
