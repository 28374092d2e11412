"""Battleship under three sets of rules: how many shots a bot needs with Fleet, and with density.

A ship is named as it sinks, but its squares are not shown.
"""

from hunting import RULES, compare_bots

if __name__ == "__main__":
    compare_bots(RULES, __doc__)
