"""Keys as users have them, and the tables of A that are made from them."""
