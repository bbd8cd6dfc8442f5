"""A SHAKE engine in a static library runs, wherever CMake's user lists it."""

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.builds import LIBRARY, PROGRAMS
from tests.support.commands import STDOUT, attempt, run

OURS = "dilithium::dilithium"
PROGRAMS_WITH_ENGINE = {
    "before": f"engine {OURS}",
    "after": f"{OURS} engine",
    "by_its_file": f"{OURS} $<TARGET_FILE:engine>",
    "depends_on_us": f"{OURS} dependent_engine",
    "two_away": f"{OURS} layer_2",
    "four_away": f"{OURS} layer_4",
    "both_indirect": "signer layer_3",
}
PROJECT = f"""
cmake_minimum_required(VERSION 3.14)
project(user C)
set(DILITHIUM_ONLY_ALGORITHM ML_DSA_44)
set(DILITHIUM_ONLY_SETTING LOWMEM)
add_subdirectory("{SOURCE_ROOT}" library)
include_directories("{LIBRARY}/include")

add_library(engine STATIC "{PROGRAMS}/failing_engine.c")
add_library(dependent_engine STATIC "{PROGRAMS}/failing_engine.c")
target_link_libraries(dependent_engine PRIVATE {OURS})
add_library(signer STATIC "{PROGRAMS}/engine_user.c")
target_link_libraries(signer PRIVATE {OURS})
set(below engine)
foreach(distance RANGE 2 4)
  add_library(layer_${{distance}} INTERFACE)
  target_link_libraries(layer_${{distance}} INTERFACE ${{below}})
  set(below layer_${{distance}})
endforeach()

add_library(main OBJECT "{PROGRAMS}/engine_user.c")
function(program name)
  add_executable(${{name}} $<TARGET_OBJECTS:main>)
  target_link_libraries(${{name}} PRIVATE ${{ARGN}})
endfunction()
program(no_engine {OURS})
add_executable(unrelated EXCLUDE_FROM_ALL $<TARGET_OBJECTS:main>)
file(GENERATE OUTPUT unrelated_links CONTENT "$<TARGET_PROPERTY:unrelated,LINK_LIBRARIES>")

file(GENERATE OUTPUT archive CONTENT "$<TARGET_FILE_NAME:{OURS}>")

install(TARGETS no_engine EXPORT user DESTINATION bin)
install(EXPORT user DESTINATION lib)
"""


def configure(directory, *options):
    programs = (f"program({name} {links})\n" for name, links in PROGRAMS_WITH_ENGINE.items())
    (directory / "CMakeLists.txt").write_text(PROJECT + "".join(programs))
    run("cmake", "-S", directory, "-B", directory / "build", *options)
    return directory / "build"


def test_the_engine_runs_in_any_order_of_linking(tmp_path):
    build = configure(tmp_path)
    run("cmake", "--build", build)
    statuses = {name: attempt(build / name).returncode for name in PROGRAMS_WITH_ENGINE}
    assert statuses == dict.fromkeys(PROGRAMS_WITH_ENGINE, 0)
    assert attempt(build / "no_engine").returncode == 1
    assert (build / "unrelated_links").read_text() == ""
    assert (build / "archive").read_text() == "libdilithium.a"


@pytest.mark.long
def test_with_external_shake_a_missing_engine_does_not_link(tmp_path):
    build = configure(tmp_path, "-DDILITHIUM_EXTERNAL_SHAKE=ON")
    for name in PROGRAMS_WITH_ENGINE:
        run("cmake", "--build", build, "--target", name)
        run(build / name)
    done = attempt("cmake", "--build", build, "--target", "no_engine", stderr=STDOUT)
    assert done.returncode != 0 and "dilithium_shake_start" in done.stdout
