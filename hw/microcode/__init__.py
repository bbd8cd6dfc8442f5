"""The accelerator's microprogram and its assembler. `python -m hw.microcode` rewrites the ROMs."""
