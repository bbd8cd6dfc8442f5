"""The driver when its caller, its bus or its core misbehaves, and on a Cortex-M."""

import ctypes
import re
from itertools import product
from pathlib import Path

import pytest

from dilithium_lowmem.firmware.toolchain import cross_tool
from hw.harness.driver import DriverError, Form, Message, Result
from hw.harness.model import HW
from hw.harness.registers import CTILDE, MAX_ROUNDS, PK, SIG, SK, Command, Register, Status
from tests.support import cache, compiler, forgery
from tests.support.commands import attempt, run
from tests.support.firmware import without_fpu
from tests.support.hw.cases import ALGORITHM, case, hopeless_key, is_blank, start

MAX_POLLS = 131072
FLAGS = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"]
FLAGS += [f"-I{HW}/driver", f"-I{HW.parent}/common", "-DMLDSA87_BASE=0x43C00000"]
SOURCES = [HW / "driver/mldsa87.c", HW / "driver/sign.c"]

OPERATIONS = {
    "keygen": lambda driver, given: driver.keygen(given.seed) == (given.pk, given.sk),
    "public key": lambda driver, given: driver.public_key(given.seed) == given.pk,
    "sign": lambda driver, given: driver.sign(given.sk, Message(given.message)) == given.signature,
    "sign mu": lambda driver, given: (
        driver.sign(given.seed, Message(given.mu, form=Form.EXTERNAL_MU)) == given.signature
    ),
    "verify": lambda driver, given: driver.verify(
        given.pk, Message(given.message), given.signature
    ),
}


def failure(function, *arguments):
    with pytest.raises(DriverError) as caught:
        function(*arguments)
    assert not any(caught.value.output)
    return caught.value.result


class Bus:
    """Passes the driver's accesses to the core, and runs the clock faster while it polls."""

    def __init__(self, core):
        self.core, self.log = core, []

    def read(self, address):
        self.log.append(address)
        if self.log[-2:] == [Register.STATUS] * 2:
            self.core.idle(2000)
        return self.core.try_read(address)[1]

    def write(self, address, value):
        self.log.append(address)
        self.core.try_write(address, value)

    def __call__(self, function, *arguments):
        with self.core.bus_replaced(self.read, self.write):
            return function(*arguments)


class BrokenBus(Bus):
    """Works for that many accesses."""

    def __init__(self, core, fault, accesses):
        super().__init__(core)
        self.fault, self.accesses, self.last = fault, accesses, 0

    def is_broken(self):
        if self.fault == "reset" and len(self.log) == self.accesses:
            self.core.reset()
            self.core.wait()
        return self.fault != "reset" and len(self.log) >= self.accesses

    def read(self, address):
        if not self.is_broken() or self.fault == "lost writes":
            self.last = super().read(address)
            return self.last
        return {"zeros": 0, "ones": 0xFFFFFFFF, "stuck": self.last}[self.fault]

    def write(self, address, value):
        if not self.is_broken():
            super().write(address, value)


@pytest.mark.parametrize("value", [0, 0xFFFFFFFF, 1, 2, 10, 0x4D4C3837])
def test_without_a_core_nothing_is_written(driver, value):
    written = []
    with driver.model.bus_replaced(lambda _: value, lambda *access: written.append(access)):
        for operation in OPERATIONS.values():
            assert failure(operation, driver, case()) == Result.DEVICE
        assert failure(driver.zeroise) == Result.DEVICE
    assert written == []


@pytest.mark.parametrize("name", OPERATIONS)
@pytest.mark.parametrize(
    ("fault", "places"),
    [("stuck", "few"), *product(["zeros", "ones", "stuck", "lost writes", "reset"], ["all"])],
)
@pytest.mark.sample("stuck-few-*")
def test_a_bus_that_breaks_never_gives_a_wrong_result(driver, name, fault, places):
    """The core still holds the results of another key, which a careless driver would return."""
    operation, core = OPERATIONS[name], driver.model
    assert operation(driver, case())
    sound = Bus(core)
    assert sound(operation, driver, case(number=1))
    log = sound.log
    # Where the driver turns from one register or buffer to another, and inside its last transfer.
    turns = [n for n in range(1, len(log)) if log[n] - log[n - 1] not in (0, 4)]
    command = log.index(Register.COMMAND)
    last_word = max(n for n, address in enumerate(log) if address >= 0x4000)
    for accesses in [command, command + 3, last_word - 3] + (turns if places == "all" else []):
        assert operation(driver, case())
        try:
            correct = BrokenBus(core, fault, accesses)(operation, driver, case(number=1))
        except DriverError as error:
            assert error.result in (Result.DEVICE, Result.TIMEOUT) and not any(error.output)
        else:
            # A reset that wipes a signature unnoticed makes the core refuse it, which is safe.
            refused = (name, fault) == ("verify", "reset") and accesses <= command
            assert refused or (correct and accesses != command), f"after {accesses} accesses"


def test_a_reset_cannot_put_a_key_of_zeros_in_place_of_the_callers(driver, monkeypatch):
    monkeypatch.setattr(forgery, "RHO", bytes(32))
    zeros, text, signature = forgery.Forger(ALGORITHM).forge()
    sound = Bus(driver.model)
    assert not any(zeros) and sound(driver.verify, zeros, Message(text), signature)
    for buffer in PK, SIG:
        bus = BrokenBus(driver.model, "reset", sound.log.index(buffer.offset))
        assert not bus(driver.verify, case().pk, Message(text), signature)


@pytest.mark.parametrize(("version", "served"), [(0x10000, 0), (0x10002, 1), (0x20001, 0)])
def test_only_a_core_that_checks_keys_is_served(driver, version, served):
    class OtherVersion(Bus):
        def read(self, address):
            return version if address == Register.VERSION else super().read(address)

    bus, sign = OtherVersion(driver.model), OPERATIONS["sign"]
    if served:
        assert bus(sign, driver, case())
    else:
        assert bus(failure, sign, driver, case()) == Result.DEVICE and bus.log == [Register.ID]


def calls_in_place(given):
    """By name: an input, where in the output it lies, the call, and what the output becomes."""

    def signing(name):
        def call(driver, out, inside):
            message = Message(given.message)
            if name == "data":
                message.data = inside.value
            key = inside if name == "key" else given.sk
            rnd = inside if name == "rnd" else bytes(32)
            driver.call("sign", out, key, len(given.sk), message, rnd)

        return call

    def in_secret_key(driver, out, seed):
        driver.call("keygen", ctypes.create_string_buffer(PK.size), out, seed)

    def in_public_key(driver, out, seed):
        driver.call("keygen", out, None, seed)

    return {
        "seed in sk": (given.seed, 40, in_secret_key, given.sk),
        "seed in pk": (given.seed, 0, in_public_key, given.pk),
        "message": (given.message, 7, signing("data"), given.signature),
        "rnd": (bytes(32), 100, signing("rnd"), given.signature),
        "key": (given.sk, SIG.size - 1, signing("key"), given.signature),
    }


@pytest.mark.parametrize("name", ["seed in sk", "seed in pk", "message", "rnd", "key"])
def test_an_error_destroys_no_input(driver, name):
    """The bus dies at once, or as the last word of the output comes. The retry must be right."""
    data, at, call, expected = calls_in_place(case())[name]
    out = ctypes.create_string_buffer(2 * SK.size)
    inside = ctypes.c_void_p(ctypes.addressof(out) + at)
    before = (b"\xa5" * at + data).ljust(len(out), b"\xa5")
    out.raw, sound = before, Bus(driver.model)
    sound(call, driver, out, inside)
    last_word = max(n for n, address in enumerate(sound.log) if address >= 0x4000)

    zeroed = (bytes(at) + data).ljust(len(expected), b"\0") + before[len(expected) :]
    for accesses in 0, last_word:
        out.raw = before
        with pytest.raises(DriverError):
            BrokenBus(driver.model, "ones", accesses)(call, driver, out, inside)
        assert out.raw == (zeroed if "seed" in name else before)
        call(driver, out, inside)
        assert out.raw.startswith(expected)


class StoppedCore(Bus):
    """Stays busy once it has been given a command."""

    def __init__(self, core, rounds):
        super().__init__(core)
        self.rounds, self.polls = iter(rounds), 0

    def read(self, address):
        if Register.COMMAND not in self.log[-12:]:
            return super().read(address)
        self.polls += address == Register.STATUS
        return next(self.rounds, 0) if address == Register.ROUNDS else Status.BUSY


@pytest.mark.parametrize(
    ("rounds", "waits"), [([], 1), ([1, 2, 2], 3), ([1, 0], 2), ([MAX_ROUNDS + 1], 1)]
)
def test_only_progress_extends_a_wait(driver, rounds, waits):
    bus = StoppedCore(driver.model, rounds)
    assert bus(failure, OPERATIONS["sign mu"], driver, case()) == Result.TIMEOUT
    assert bus.polls == (waits + 1) * MAX_POLLS  # one more for the zeroisation
    assert driver.model.wait() == Status.DONE and is_blank(driver.model)


def test_a_verdict_does_not_rest_on_one_bit(driver):
    class Optimist(Bus):
        def read(self, address):
            value = super().read(address)
            ended = address == Register.STATUS and value & Status.DONE
            return Status.DONE | Status.VALID if ended else value

    given = case()
    for signature, text in (given.signature, b"another"), (given.signature[:-1] + b"\xff", None):
        bus, message = Optimist(driver.model), Message(text or given.message)
        assert bus(failure, driver.verify, given.pk, message, signature) == Result.DEVICE
        assert set(CTILDE.words) <= set(bus.log)


def test_giving_up_is_reported(driver):
    """The count of rounds is advanced from outside; the next test lets it run."""
    driver.sign_begin(hopeless_key(), Message(case().mu, form=Form.EXTERNAL_MU))
    driver.model.idle(25_000)
    rounds = next(v for name, v in driver.model.variables().items() if name.endswith("rounds"))
    rounds.raw = (MAX_ROUNDS - 2).to_bytes(2, "little")
    assert failure(driver.sign_finish) == Result.ROUNDS and is_blank(driver.model)


@pytest.mark.long
def test_the_round_limit(driver):
    """Even that key has about one good round in 130. With this mu it has none in time."""
    driver.sign_begin(hopeless_key(), Message((2760).to_bytes(64, "little"), form=Form.EXTERNAL_MU))
    assert driver.model.wait(40_000_000) == Status.DONE | Status.ERROR
    assert driver.model.read(Register.ROUNDS) == MAX_ROUNDS and is_blank(driver.model)
    assert failure(driver.sign_finish) == Result.ROUNDS


def test_bad_arguments_reach_no_register(driver):
    given, bus = case(), Bus(driver.model)
    no_data, no_context = Message(b"x"), Message(b"x", b"x")
    no_data.data = no_context.context = None
    messages = [None, no_data, no_context, Message(b"", bytes(256)), Message(b"", form=3)]
    messages += [Message(b"", form=-1), Message(b"", b"x", Form.RAW)]
    messages += [Message(bytes(size), form=Form.EXTERNAL_MU) for size in (0, 63, 65)]
    for message in messages:
        assert bus(failure, driver.sign, given.sk, message) == Result.ARGUMENT
        assert bus(failure, driver.verify, given.pk, message, given.signature) == Result.ARGUMENT
    for key in b"", given.seed[:-1], given.sk[:-1], given.sk + b"\0", given.pk:
        assert bus(failure, driver.sign, key, Message(b"")) == Result.ARGUMENT
    signature = ctypes.create_string_buffer(b"\1" * SIG.size)
    signature[SIG.size] = 0
    for arguments in (
        ("keygen", None, None, given.seed),
        ("sign", signature, given.seed, 32, Message(b""), None),
        ("sign", signature, None, 32, Message(b""), bytes(32)),
        ("verify", None, SIG.size, given.pk, Message(b"")),
        ("verify", given.signature, SIG.size, None, Message(b"")),
    ):
        assert bus(failure, driver.call, *arguments) == Result.ARGUMENT
    assert bus(failure, driver.keygen, None) == Result.ARGUMENT
    assert bus.log == []


def test_an_open_stream_keeps_other_calls_out(driver):
    given = case()
    driver.sign_begin(given.sk, Message(given.message[:7]))
    for operation in OPERATIONS.values():
        assert failure(operation, driver, given) == Result.STATE
    driver.update(given.message[7:])
    assert driver.sign_finish() == given.signature


ENDINGS = {
    "the wrong finish": (lambda driver: driver.verify_finish(), Result.STATE),
    "a missing piece": (lambda driver: driver.call("update", None, 1), Result.ARGUMENT),
    "no output": (lambda driver: driver.call("sign_finish", None), Result.ARGUMENT),
    "reset": (lambda driver: (driver.model.reset(), driver.update(b"x")), Result.DEVICE),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_an_error_closes_the_stream_and_wipes_the_key(driver, name):
    ending, result = ENDINGS[name]
    driver.sign_begin(case().sk, Message(b""))
    assert failure(ending, driver) == result and is_blank(driver.model)
    for step in driver.sign_finish, driver.verify_finish, lambda: driver.update(b"x"):
        assert failure(step) == Result.STATE


def test_calls_that_do_not_fit_the_stream(driver):
    given = case()
    driver.sign_begin(given.sk, Message(given.mu, form=Form.EXTERNAL_MU))
    assert failure(driver.update, b"x") == Result.STATE
    driver.verify_begin(given.pk, Message(given.message), given.signature)
    assert failure(driver.sign_finish) == Result.STATE
    driver.sign_begin(given.sk, Message(b""))
    driver.zeroise()
    assert is_blank(driver.model) and failure(driver.sign_finish) == Result.STATE


def test_it_recovers_from_a_program_that_ended_half_way(driver):
    start(driver.model, Command.SIGN, case(number=1))
    assert driver.model.wait() == Status.BUSY | Status.MSG_READY
    assert OPERATIONS["sign"](driver, case())


@pytest.mark.parametrize("level", ["-O0", "-Os", "-O3"])
def test_no_secret_stays_on_the_stack(level):
    source = Path(__file__).with_name("stack_residue.c")
    program = compiler.program("cc", *FLAGS, level, "-Wl,-z,now", source, *SOURCES)
    assert attempt(program).stdout.splitlines() == [
        "careless: found",
        "keypair: clean",
        "signature: clean",
        "from seed: clean",
        "in place: clean",
    ]


@pytest.mark.parametrize("cpu", ["m0", "m4"], ids=["cortex-m0plus", "cortex-m4"])
def test_it_builds_for_a_cortex_m(cpu):
    """With no variable of its own, and needing only the generator and three of libc's functions."""
    target = [*without_fpu(cpu), "-Os", "-nostdlib", "-r"]
    linked = compiler.program(
        compiler.ARM_GCC, *FLAGS, *target, *SOURCES, HW / "driver/mldsa87_mmio.c"
    )
    needed = set(run(cross_tool("nm"), "-u", "-j", linked).split())
    assert needed <= {"PQCLEAN_randombytes", "memcpy", "memmove", "memset"}
    text, data, bss = map(int, run(cross_tool("size"), linked).splitlines()[1].split()[:3])
    assert text < 3072 and data == bss == 0


def test_the_manuals_example(driver):
    example = re.search(r"```c\n(.*?)```", (HW / "README.md").read_text("utf-8"), re.DOTALL)[1]
    program = f"""#include "mldsa87.h"
        uint8_t public_key[MLDSA87_PUBLIC_KEY_BYTES], signature[MLDSA87_SIGNATURE_BYTES];
        const uint8_t seed[32] = {{1}}, rnd[32] = {{2}}, text[] = "text", text_length = 4;
        int main(void) {{ {example} return 0; }}\n"""
    model = driver.model.directory / "libmodel.so"
    run(compiler.program("cc", *FLAGS, cache.text_file("example.c", program), model))
