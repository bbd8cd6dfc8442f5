"""cocotb tests of the AXI4-Lite slave, with cocotbext-axi as the master. test_hw_bus.py runs them.

Icarus starts every register and RAM as X, so they also show that nothing needs a power-on value.
"""

import logging
from itertools import chain, repeat
from random import Random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge, Timer, gather
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

from hw.harness.registers import (
    CORE_ID,
    CTILDE,
    MU,
    PK,
    RND,
    SEED,
    SIG,
    SK,
    Command,
    Error,
    Register,
    Status,
)
from tests.support.hw.cases import case

OKAY, SLVERR = AxiResp.OKAY, AxiResp.SLVERR
PERIOD = 10  # ns; it stands for no real clock


def within(cycles):
    return cocotb.test(timeout_time=cycles * PERIOD, timeout_unit="ns")


class Bench:
    def __init__(self, dut):
        self.dut, self.random = dut, Random(0)
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
        Clock(dut.aclk, PERIOD, "ns").start(start_high=False)

    @classmethod
    async def start(cls, dut):
        bench = cls(dut)
        dut.aresetn.value = 0
        await ClockCycles(dut.aclk, 1)
        bus = AxiLiteBus.from_prefix(dut, "s_axi")
        bench.master = AxiLiteMaster(bus, dut.aclk, dut.aresetn, reset_active_level=False)
        write, read = bench.master.write_if, bench.master.read_if
        bench.channels = {"aw": write.aw_channel, "w": write.w_channel, "b": write.b_channel}
        bench.channels |= {"ar": read.ar_channel, "r": read.r_channel}
        await bench.reset()
        assert await bench.wait() == 0
        return bench

    async def reset(self):
        self.dut.aresetn.value = 0
        await ClockCycles(self.dut.aclk, 1)
        self.dut.aresetn.value = 1
        await ClockCycles(self.dut.aclk, 1)

    async def watch(self):
        """The slave's rules: it answers only what it has taken, and holds an answer until taken."""
        taken, held = dict.fromkeys(self.channels, 0), {}

        def pin(name):
            return int(getattr(self.dut, f"s_axi_{name}").value)  # refuses X

        while True:
            await RisingEdge(self.dut.aclk)
            for channel, requests, payload in ("b", ("aw", "w"), "bresp"), ("r", ("ar",), "rdata"):
                answer = (pin(f"{channel}resp"), pin(payload)) if pin(f"{channel}valid") else None
                assert held.get(channel) in (None, answer), f"{channel} changed while it waited"
                assert not answer or all(taken[each] > taken[channel] for each in requests)
                held[channel] = None if pin(f"{channel}ready") else answer
            for channel in taken:
                taken[channel] += pin(f"{channel}valid") & pin(f"{channel}ready")

    def stall(self, *names):
        """Those channels pause at random, often for several cycles; the others never."""

        def pauses():
            while True:
                yield from [True] * self.random.choice((0, 0, 1, 2, 7))
                yield False

        for name, channel in self.channels.items():
            channel.set_pause_generator(pauses() if name in names else None)
            channel.pause = False

    async def store(self, address, data, response=OKAY):
        assert (await self.master.write(address, data)).resp == response

    async def load(self, address, size, response=OKAY):
        answer = await self.master.read(address, size)
        assert answer.resp == response
        return answer.data

    async def set(self, register, value, response=OKAY):
        await self.store(register, value.to_bytes(4, "little"), response)

    async def get(self, register):
        return int.from_bytes(await self.load(register, 4), "little")

    async def take_errors(self):
        errors = await self.get(Register.ERROR)
        await self.set(Register.ERROR, errors)
        return errors

    async def wait(self):
        """Until the core is idle or wants the message."""
        while (status := await self.get(Register.STATUS)) & (Status.BUSY | Status.MSG_READY) == 1:
            await Timer(200 * PERIOD, "ns")
        return status

    async def run(self, command, inputs, message=None):
        """Transfers have back-pressure on every channel."""
        self.stall(*self.channels)
        for buffer, data in inputs.items():
            await self.store(buffer.offset, data)
        await self.set(Register.COMMAND, command)
        if message is not None:
            assert await self.wait() == Status.BUSY | Status.MSG_READY
            pieces = (message[at : at + 4] for at in range(0, len(message), 4))
            await gather(*(self.store(Register.MSG_WORD, piece) for piece in pieces))
            await self.set(Register.MSG_END, 0)
        self.stall()
        return await self.wait()

    async def fetch(self, buffer):
        self.stall(*self.channels)
        return await self.load(buffer.offset, buffer.size)


async def back_pressure(bench):
    """Writes to one buffer run alongside reads of another."""
    for names in *zip(bench.channels), bench.channels, ():
        bench.stall(*names)
        first, second = bench.random.randbytes(64), bench.random.randbytes(64)
        await bench.store(MU.offset, first)
        _, data = await gather(bench.store(PK.offset, second), bench.load(MU.offset, 64))
        assert (data, await bench.load(PK.offset, 64)) == (first, second)


async def address_and_data_in_either_order(bench):
    for late, early in ("aw", "w"), ("w", "aw"):
        data = bench.random.randbytes(12)
        bench.channels[late].set_pause_generator(chain([True] * 20, repeat(False)))
        await ClockCycles(bench.dut.aclk, 2)
        writing = cocotb.start_soon(bench.store(SIG.offset, data))
        await ClockCycles(bench.dut.aclk, 10)
        pins = f"{early}valid", f"{late}valid", "bvalid"
        assert [getattr(bench.dut, f"s_axi_{each}").value for each in pins] == [1, 0, 0]
        assert await bench.get(Register.ID) == CORE_ID  # half a write does not hold up a read
        await writing
        assert await bench.load(SIG.offset, 12) == data
        bench.stall()


async def partial_strobes(bench):
    expected = bytearray(bench.random.randbytes(8))
    await bench.store(MU.offset, expected)
    for first in range(4):
        for size in range(1, 5):
            data = expected[first : first + size] = bench.random.randbytes(size)
            await bench.store(MU.offset + first, data)
            assert await bench.load(MU.offset, 8) == expected
    await bench.store(Register.COMMAND, bytes([Command.ZEROISE]), SLVERR)
    assert await bench.take_errors() == Error.ACCESS and await bench.get(Register.STATUS) == 0


async def bad_addresses_and_commands(bench):
    bench.stall(*bench.channels)
    nowhere = 0x2C, 0x3FFC, PK.offset + PK.size, RND.offset + RND.size, 0xC000, 0xFFFC
    for address in *nowhere, Register.COMMAND, SK.offset, SEED.offset, RND.offset:
        assert await bench.load(address, 4, SLVERR) == bytes(4)
        assert await bench.take_errors() == Error.ACCESS
    for address, value, error in (
        *((address, 0, Error.ACCESS) for address in (*nowhere, Register.ID, CTILDE.offset)),
        *((Register.COMMAND, word, Error.COMMAND) for word in (0, 7, 0x34, 0x105, 0xFFFFFFFF)),
        (Register.COMMAND, Command.KEYGEN, Error.NO_INPUT),
        (Register.MSG_WORD, 0, Error.MESSAGE),
    ):
        await bench.set(address, value, SLVERR)
        assert await bench.take_errors() == error
    # Answers keep their order when good and bad accesses are queued together.
    await gather(*(bench.set((MU.offset, 0x2C)[n % 2], n, (OKAY, SLVERR)[n % 2]) for n in range(9)))
    assert await bench.get(MU.offset) == 8


@within(20_000)
async def protocol(dut):
    """These share one test, as each reset costs 8,192 cycles."""
    bench = await Bench.start(dut)
    cocotb.start_soon(bench.watch())
    await back_pressure(bench)
    await address_and_data_in_either_order(bench)
    await partial_strobes(bench)
    await bad_addresses_and_commands(bench)


@within(70_000)
async def reset_in_mid_operation(dut):
    """It also cuts off a write that has only its address, and a read whose answer is waiting."""
    bench, given = await Bench.start(dut), case()
    await bench.store(SEED.offset, case(number=1).seed)
    await bench.set(Register.COMMAND, Command.KEYGEN | Command.EXPORT_SK)
    await Timer(1500 * PERIOD, "ns")
    assert await bench.get(Register.STATUS) == Status.BUSY
    bench.channels["w"].pause = bench.channels["r"].pause = True
    cocotb.start_soon(bench.master.write(Register.IRQ_ENABLE, bytes(4)))
    cocotb.start_soon(bench.master.read(Register.ID, 4))
    await ClockCycles(dut.aclk, 10)
    assert (dut.s_axi_awready.value, dut.s_axi_rvalid.value) == (0, 1)

    await bench.reset()
    assert (dut.s_axi_awready.value, dut.s_axi_rvalid.value, dut.s_axi_bvalid.value) == (1, 0, 0)
    bench.stall()
    assert await bench.wait() == 0
    assert await bench.load(PK.offset, 32) == bytes(32)
    assert await bench.run(Command.KEYGEN, {SEED: given.seed}) == Status.DONE
    assert await bench.fetch(PK) == given.pk


@within(120_000)
async def signing(dut):
    bench, given = await Bench.start(dut), case()
    inputs = {SK: given.sk, RND: bytes(32)}
    assert await bench.run(Command.SIGN | Command.HEDGED, inputs, given.message) == Status.DONE
    assert await bench.fetch(SIG) == given.signature


@within(120_000)
async def verification(dut):
    """After a reset in the middle of a message, one of whose writes waited for Keccak."""
    bench, given = await Bench.start(dut), case()
    await bench.set(Register.COMMAND, Command.VERIFY)
    assert await bench.wait() == Status.BUSY | Status.MSG_READY
    watching = cocotb.start_soon(bench.watch())
    bench.stall(*bench.channels)
    await gather(*(bench.set(Register.MSG_WORD, n) for n in range(60)))
    watching.cancel()
    bench.stall()
    await bench.reset()
    assert await bench.wait() == 0
    inputs = {PK: given.pk, SIG: given.signature}
    assert await bench.run(Command.VERIFY, inputs, given.message) == Status.DONE | Status.VALID
    assert await bench.fetch(CTILDE) == given.signature[: CTILDE.size]
