"""What the export writes, and what it leaves alone."""

import json
import os
import shutil

import pytest

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.commands import export
from dilithium_lowmem.export import layout, tree
from dilithium_lowmem.export.flatten import PQM4_HEADERS, flatten, read_by
from dilithium_lowmem.export.join import INCLUDE
from tests.support.commands import attempt

TINY = "crypto_sign/ml-dsa-44/m4ftiny"


def run(root, *options):
    return export.main(["--no-skiplist", *options, str(root)])


def snapshot(root):
    def state(path):
        return path.lstat().st_mtime_ns, path.is_file() and path.read_bytes()

    files = [path for path in root.rglob("*") if path.is_symlink() or not path.is_dir()]
    return {path: state(path) for path in files}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


@pytest.fixture
def root(tmp_path):
    assert run(tmp_path / "my pqm4") == 0
    return tmp_path / "my pqm4"


def test_directories_are_flat_complete_and_licensed(root):
    directories = {path.parent for path in root.rglob("api.h")}
    places = [f"crypto_sign/{{}}/{name}" for name in ("m4flowmem", "m4ftiny", "m4fspeed")]
    places.append("mupq/crypto_sign/{}/lowmem")
    assert directories == {root / p.format(f"ml-dsa-{n}") for p in places for n in (44, 65, 87)}
    for directory in directories:
        files = {path.name: path.read_text() for path in directory.iterdir()}
        assert "Apache License" in files["LICENSE"]
        assert f'"{directory.parent.name.upper()}"' in files["api.h"]
        compiled = {name for name in files if name.endswith((".c", ".s", ".S"))}
        assert compiled == ({"sign.c"} if directory.name == "lowmem" else {"sign.c", "kernels.S"})
        included = {line[2] for text in files.values() for line in INCLUDE.finditer(text)}
        assert included - files.keys() <= PQM4_HEADERS
        assert all(name.startswith("dilithium_") for name in included - PQM4_HEADERS - {"api.h"})
        assert files.keys() - included - compiled == {"LICENSE", "README.md"}


def test_links_are_relative_and_direct_and_mupq_stands_alone(root, tmp_path):
    moved = root.rename(tmp_path / "moved")
    for path in (path for path in moved.rglob("*") if path.is_symlink()):
        target = path.parent / path.readlink()
        assert target.is_file() and not target.is_symlink() and target.name == path.name
        assert target.resolve().is_relative_to(moved / "mupq" if "mupq" in path.parts else moved)
    for directory in layout.DIRECTORIES[1::3] + layout.DIRECTORIES[2::3]:
        own = [path.name for path in (moved / directory.path).iterdir() if not path.is_symlink()]
        assert own in ([], ["api.h"])


def test_one_variant_stands_alone_and_stays_when_another_is_added(tmp_path):
    def variants():
        assert all(path.exists() for path in tmp_path.rglob("*"))  # no link is broken
        return {path.parent.name for path in tmp_path.rglob("api.h")}

    assert run(tmp_path, "--only", "m4ftiny") == 0 and variants() == {"m4ftiny"}
    assert run(tmp_path, "--only", "lowmem") == 0 and variants() == {"m4ftiny", "lowmem"}
    shutil.rmtree(tmp_path / "mupq")
    assert run(tmp_path, "--only", "m4ftiny") == 0 and variants() == {"m4ftiny"}


def test_our_keccak_replaces_pqm4s_only_on_request_and_loses_nothing(tmp_path, capsys):
    keccak, kept = tmp_path / tree.KECCAK_PATH, tmp_path / tree.THEIR_KECCAK
    write(tmp_path, {tree.KECCAK_PATH: "theirs", "common/hal.c": "theirs"})
    assert run(tmp_path, "--only", "m4ftiny") == 0 and keccak.read_text() == "theirs"
    for part in "keccak", "keccak", "m4ftiny":
        assert run(tmp_path, "--only", part) == 0
        assert tree.is_our_keccak(tmp_path) and kept.read_text() == "theirs"

    keccak.write_text("their next")  # as after `git checkout` or `git pull`
    assert run(tmp_path, "--only", "keccak") == 1 and "is in the way" in capsys.readouterr().err
    assert run(tmp_path, "--only", "m4ftiny") == 0 and keccak.read_text() == "their next"
    assert {path.name for path in keccak.parent.iterdir()} == {keccak.name, kept.name, "hal.c"}


def test_exporting_again_rewrites_no_source_and_keeps_added_files(root):
    write(root, {f"{TINY}/config.mk": "mine", "crypto_sign/ml-dsa-44/m4f/sign.c": "theirs"})
    before = snapshot(root / "crypto_sign")
    assert run(root) == 0
    assert snapshot(root / "crypto_sign") == before


def test_a_new_version_replaces_files_and_links_and_removes_stale_ones(tmp_path):
    first, second, gone = (f"crypto_sign/{level}/x" for level in "abc")
    link = tree.Link("../../a/x/f.h")
    old = {f"{first}/f.h": b"1", f"{second}/f.h": link, f"{first}/old.h": b"", f"{gone}/f.h": link}
    tree.install(tmp_path, old, None)
    new = {f"{first}/f.h": b"1", f"{second}/f.h": b"2"}
    assert tree.install(tmp_path, new, None) == tree.Changes(written=1, removed=2)
    assert {path: (tmp_path / path).read_bytes() for path in new} == new
    assert len(snapshot(tmp_path / "crypto_sign")) == 2 and not (tmp_path / gone).exists()


def test_an_edited_stale_file_is_not_removed(tmp_path):
    tree.install(tmp_path, {f"{TINY}/old.h": b"1"}, None)
    write(tmp_path, {f"{TINY}/old.h": "mine"})
    with pytest.raises(HarnessError, match=r"old\.h was edited"):
        tree.install(tmp_path, {}, None)


@pytest.mark.long
def test_an_edited_file_stops_everything_until_it_is_moved(root, capsys):
    (root / "crypto_sign/ml-dsa-44/m4flowmem/api.h").unlink()
    (root / TINY / "sign.c").write_text("mine")
    before = snapshot(root)
    assert run(root) == 1
    assert f"{TINY}/sign.c was edited" in capsys.readouterr().err
    assert snapshot(root) == before
    (root / TINY / "sign.c").unlink()
    assert run(root) == 0


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({f"{TINY}/sign.c": ""}, "sign.c was not written by the export"),
        ({f"{TINY}/ntt.S": ""}, "ntt.S was not written by the export"),
        ({f"{TINY}/api.h/x": ""}, "api.h was not written by the export"),
        ({"mupq": ""}, "mupq is not a directory"),
        ({tree.MANIFEST: "<<<<<<<"}, "is damaged"),
        ({tree.MANIFEST: '{"format": 2}'}, "has format 2"),
        ({tree.MANIFEST: json.dumps({"format": 1, "files": {"../x": ""}})}, "outside"),
    ],
)
@pytest.mark.sample("files0-*", "files4-*")
def test_it_refuses_before_writing(tmp_path, capsys, files, cause):
    write(tmp_path, files)
    before = snapshot(tmp_path)
    assert run(tmp_path) == 1
    assert cause in capsys.readouterr().err
    assert snapshot(tmp_path) == before


def test_it_does_not_write_through_a_linked_directory(tmp_path, capsys):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / TINY).parent.mkdir(parents=True)
    (tmp_path / TINY).symlink_to(tmp_path / "elsewhere")
    assert run(tmp_path) == 1
    assert "is a symbolic link" in capsys.readouterr().err


def test_a_clone_without_its_submodules_is_refused(tmp_path, capsys):
    (tmp_path / "mupq").mkdir()
    (tmp_path / ".gitmodules").touch()
    assert run(tmp_path) == 1
    assert "git submodule update" in capsys.readouterr().err


def test_an_interrupted_export_resumes(root):
    (root / tree.MANIFEST).unlink()
    (root / TINY / "sign.c").unlink()
    assert run(root) == 0 and (root / TINY / "sign.c").exists()


def test_make_takes_dest_as_typed_and_needs_one(tmp_path):
    def make(*args):
        command = ["make", "--assume-old=setup", "export", "ARGS=--no-skiplist", *args]
        environment = {"PATH": os.environ["PATH"]}
        return attempt(*command, cwd=SOURCE_ROOT, env=environment)

    root = tmp_path / "Bob's $(new) pqm4, #2"
    done = make(f"DEST={root}")
    assert done.returncode == 0 and (root / TINY / "api.h").exists(), done.stderr
    assert "make export DEST=" in make().stderr


def test_flattening_follows_new_files_and_keeps_equal_names_apart(tmp_path):
    files = {
        "x/api.h": "",
        "x/kernels.S": '#if A\n#  include "../common/core/kernels.S"\n#endif\n',
        "common/core/kernels.S": '#include "m3/ntt.inc"\n#include "m4/ntt.inc"\n#include "hal.h"\n'
        '#if B\n#include "unused.h"\n#endif\n',
        "common/core/m3/ntt.inc": '#include "../m4/ntt.inc"',
        "common/core/m4/ntt.inc": '#pragma once\n#include "../m3/ntt.inc" /* circular */',
        "common/core/unused.h": "",
    }
    write(tmp_path, files)
    roots = {name: tmp_path / "x" / name for name in ("api.h", "kernels.S")}
    flat = flatten(roots, tmp_path / "common", read_by([roots["kernels.S"]], [["-DA"]]))
    assert flat.keys() == {
        *("api.h", "kernels.S", "core_kernels.S.inc", "core_m3_ntt.inc", "core_m4_ntt.inc")
    }
    assert flat["core_m4_ntt.inc"].endswith('\n#include "core_m3_ntt.inc" /* circular */')
    assert '#error "this build needs core/unused.h' in flat["core_kernels.S.inc"]


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ('#include "../common/a/b.h"\n#include "../common/A_b.h"', "would both become"),
        ('#include "cortex_m.h"', "pqm4 would not have"),
    ],
)
def test_flattening_refuses_what_would_not_build(tmp_path, header, cause):
    write(tmp_path, {"x/api.h": header, "common/a/b.h": "", "common/A_b.h": ""})
    with pytest.raises(HarnessError, match=cause):
        flatten({"api.h": tmp_path / "x/api.h"}, tmp_path / "common", set(tmp_path.rglob("*")))
