"""What every other layer may use. Importing this package alone needs nothing from PyPI."""
