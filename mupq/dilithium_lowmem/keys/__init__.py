"""Keys as users have them, and what is made with them: signatures, signed images and tables.

keyfile reads and checks a key, from the wrappings of pkix and spelling. secrecy tells secret bytes
from public ones. All arithmetic on secrets is in host.
"""
