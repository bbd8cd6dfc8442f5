"""The ARM builds that the safety checks examine, and the instruments that examine them."""
