"""The accelerator: known answers, benches for its bus, and copies with a planted fault."""
