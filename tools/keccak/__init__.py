"""Generators of the Keccak permutations in assembly: `python -m tools.keccak`.

armv6m.py and rv32.py each explain their own method. The other files turn the schedule in round.txt
into the ARMv7-M permutation, by choosing registers, addresses and rotations:

- A lane is two words, its even and its odd bits, so a rotation of the lane is a rotation of each.
- Rotations happen in the barrel shifter of a later instruction. A round is then 202 ALU operations,
  and only the last spends about 25 more on rotations.
- What remains is loads, stores and one cycle for each run of loads. search.c orders the operations
  and picks the values that stay in the 13 free registers, summing part of the next round's parities
  while chi's results are at hand.
- A load straight after a store stalls, and no load in the loop is one. A store straight after a
  load is free on the STM32F407, so a store waits for the end of the next run where it can.
- Results go where inputs have just been read, and the layout repeats every two rounds. Those two
  are a loop; the first and last rounds stand outside it.

To look for a better schedule, which takes a minute or two a seed:

    cc -O3 -o search tools/keccak/search.c -lm
    ./search SEED 700000 2000000 7 > tools/keccak/round.txt
    python -m tools.keccak

The first line of round.txt gives its arguments and its cost. The last argument limits the spills
only by an estimate: the generated file's header has the real frame. The generator refuses a
schedule whose registers cannot be made to agree at both ends of the loop.
"""
