"""DS2: a model of the scheme, bindings to its library, and boards to run its firmware."""
