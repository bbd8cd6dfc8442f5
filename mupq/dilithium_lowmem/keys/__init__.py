"""Keys as users have them, and what is made with them: signatures, signed images and tables.

keyfile reads and checks a key. forms finds its contents in the wrappings of pkix, listings and
spelling. All arithmetic on secrets is done by PyPI's cryptography or, in host, by our C.
"""
