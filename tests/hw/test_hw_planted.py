"""The tests can fail: each fault planted in a copy of the RTL is caught by the test for it."""

import shutil

import pytest
import test_hw_bus as bus
import test_hw_registers as registers
import test_hw_secrets as secrets
import test_hw_vectors as vectors

from hw.harness.driver import Driver
from hw.harness.model import RTL, Fill, Model, build

pytestmark = pytest.mark.long

DELAY = (
    "core",
    ".arithmetic_busy(arithmetic_busy)",
    ".arithmetic_busy(arithmetic_busy || (buffer_enable[0] && ^buffer_data))",
)
# The module, its text, what that becomes, and the test.
FAULTS = {
    "z at its bound passes": ("rounding", "r >= Z_BOUND", "r > Z_BOUND", vectors.test_forgeries),
    "the hints' padding is ignored": (
        "hint_decoder",
        "malformed <= entry != 8'd0;",
        "",
        vectors.test_forgeries,
    ),
    "ExpandA keeps q": ("sampler", "field < `", "field <= `", vectors.test_rare_paths),
    "a part of c~ is not compared": (
        "stream",
        "sponge_word != read_data",
        "sponge_word[23:0] != read_data[23:0]",
        registers.test_every_word_of_the_challenge_is_compared,
    ),
    "the secret key is readable": (
        "registers",
        "(key_readable && ",
        "(",
        secrets.test_secrets_that_were_written_cannot_be_read,
    ),
    "a register outlives zeroisation": (
        "sponge",
        "out_word <= 32'd0;",
        "",
        lambda core: secrets.test_nothing_of_the_past_survives(core, "zeroise", 3),
    ),
    "a command's wipe skips a word": (
        "wiper",
        "13'd6144",
        "13'd6145",
        lambda core: secrets.test_a_command_leaves_no_secret(core, "sign"),
    ),
    "a result delays key generation": (
        *DELAY,
        secrets.test_key_generation_takes_the_same_time_for_any_coefficients,
    ),
    "a result delays signing": (
        *DELAY,
        lambda core: secrets.test_accepted_rounds_take_the_same_time(Driver(core)),
    ),
    "a RAM relies on its power-on value": (
        "ball",
        "if (wipe || move",
        "if (move",
        lambda core: vectors.test_power_on_and_pace(Driver(core), Fill.ONES, 1, 0),
    ),
}


def rtl_with(module, old, new, directory):
    rtl = shutil.copytree(RTL, directory / "rtl")
    path = rtl / f"mldsa_{module}.v"
    assert path.read_text().count(old) == 1, f"{path.name} no longer has the text of this fault"
    path.write_text(path.read_text().replace(old, new))
    return rtl


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_caught(name, tmp_path):
    *fault, test = FAULTS[name]
    core = Model(build(rtl_with(*fault, tmp_path), tmp_path / "build"))
    with pytest.raises(AssertionError):
        test(core)


def test_a_response_that_does_not_wait_is_caught(tmp_path, capfd):
    rtl = rtl_with("axi_slave", "(bvalid && bready)", "bvalid", tmp_path)
    with pytest.raises(SystemExit):
        bus.test_on_icarus("protocol", tmp_path, rtl)
    assert "b changed while it waited" in capfd.readouterr().out
