"""Battleship: how many shots a bot needs with Layouts, and with density.

A ship is named as it sinks, but its squares are not shown.
"""

from hunting import compare_hunters

from gamenote import BATTLESHIP

if __name__ == "__main__":
    compare_hunters("Battleship", BATTLESHIP, __doc__)
