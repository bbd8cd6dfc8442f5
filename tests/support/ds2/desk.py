"""Boards on a desk, with a wire to each that a test can tamper with.

A simulated board runs the real firmware. Its companions are native builds of the same sources,
which cost next to nothing.
"""

import random
from functools import cache

from ds2.central import keys, programs, protocol, shares, signing
from ds2.central.boards import NativeBoard, SimulatedBoard
from ds2.central.link import LOSSLESS, Link, open_port
from ds2.central.native import Library
from ds2.central.party import Party
from ds2.central.protocol import END, HEADER, Command

MESSAGE, CONTEXT = b"a message", b"a context"
SECTOR_BYTES = 128 << 10
SHARES = (4 * SECTOR_BYTES, 5 * SECTOR_BYTES)  # offsets in a flash file
COUNTER = 6 * SECTOR_BYTES
SHARE_BYTES, XI = 184, slice(104, 136)

firmware, native_element = cache(programs.firmware), cache(programs.native_element)
library_path = cache(programs.library)


def untouched(command, frame):
    return frame


class Wire:
    """A serial port. `down` and `up` get the request's command and each frame, and return what
    arrives. `heard` keeps the contents of all that the board has sent."""

    in_waiting = 0

    def __init__(self, port):
        self.port, self.down, self.up = port, untouched, untouched
        self.heard, self._pending, self._command = [], b"", None

    def write(self, frame):
        self._command = protocol.unframe(frame.strip(END))[1]
        self.port.write(self.down(self._command, frame))

    def read(self, _size):
        *frames, self._pending = (self._pending + self.port.read(self.port.in_waiting or 1)).split(
            END
        )
        frames = list(filter(None, frames))
        self.heard += map(protocol.unframe, frames)
        return b"".join(self.up(self._command, END + frame + END) for frame in frames)


def once(command, change):
    """A hook for a wire that changes only the first frame of one command."""
    changes = [change]
    return lambda seen, frame: changes.pop()(frame) if seen == command and changes else frame


def always(command, change):
    return lambda seen, frame: change(frame) if seen == command else frame


def rewritten(change):
    """Changes a frame's contents as a party could, with a good checksum."""
    return lambda frame: protocol.frame(change(protocol.unframe(frame.strip(END))))


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at:][1:]


def alter_outputs(party, change):
    """Makes a party lie: change(command, output) is what it gives for that command's output."""
    request, read, last = party.request, party.read, []

    def remember(command, *arguments, **keywords):
        if command != Command.READ:
            last.append(command)
        return request(command, *arguments, **keywords)

    party.request = remember
    party.read = lambda length: change(last[-1], read(length))


def patch(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


class Desk:
    def __init__(self, config, directory, stack):
        self.config, self.directory, self._stack = config, directory, stack
        self.library = Library(library_path(config))
        self.group_file, self.key_file = directory / "key.group", directory / "key.pub"
        self.parties, self.warnings = [], []

    def add(self, simulated=False, largest_set=44, flash=None):
        """Returns a party, with its `board` and its `wire`."""
        name = f"port{len(self.parties) + 1}"
        path = self.directory / f"{name}.flash"
        if flash:
            path.write_bytes(flash)
        if simulated:
            board = SimulatedBoard(firmware(largest_set, self.config), path)
            board.entropy = random.Random(len(self.parties))
        else:
            board = NativeBoard(native_element(self.config), path)
        self._stack.enter_context(board)
        wire = Wire(self._stack.enter_context(open_port(board.port)))
        party = Party(name, Link(wire, LOSSLESS))
        party.board, party.wire = board, wire
        self.parties.append(party)
        return party

    def pair(self):
        """Party 1 is native and party 2, which is returned, is simulated."""
        self.add()
        return self.add(simulated=True)

    def generate(self, parameter_set=44):
        files = self.group_file, self.key_file
        return shares.generate(self.parties, parameter_set, *files, self.library)

    def confirm(self):
        shares.confirm(self.parties, keys.load_public_key(self.key_file), lambda _: None)

    def make_key(self, parameter_set=44):
        self.generate(parameter_set)
        self.confirm()

    def sign(self):
        """Returns only a signature that verifies."""
        group = keys.load_group(self.group_file)
        parties = shares.assemble(self.parties, group.key, self.warnings.append)
        signed = signing.sign(parties, group, CONTEXT, [MESSAGE], self.library)
        assert self.library.verify(group.key, CONTEXT, [MESSAGE], signed.signature)
        return signed


def restart(party, **settings):
    party.board.power_off()
    vars(party.board).update(settings)
    party.board.power_on()


def stored_shares(party):
    flash = party.board.flash.read_bytes()
    return [flash[at : at + SHARE_BYTES] for at in SHARES]


def commit(party):
    """Opens a session, and returns its attempt number."""
    party.hello()
    party.request(Command.SIGN_BEGIN, CONTEXT)
    party.request(Command.SIGN_MESSAGE, MESSAGE)
    return party.request(Command.COMMIT, expect=8).results


def results(contents):
    return contents[HEADER.size + 4 :]
