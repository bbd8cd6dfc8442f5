"""DS2's central element: it relays, adds and checks, and holds no secret."""
