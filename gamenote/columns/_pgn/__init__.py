"""Reads and writes PGN files. src/core/pgn knows their text, and these modules their bytes."""
