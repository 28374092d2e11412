"""Islands: how many shots a bot needs with Fleet, and with density.

An island is named once all its squares are hit.
"""

from hunting import compare_bots

from gamenote import ISLANDS, Fleet

if __name__ == "__main__":
    compare_bots({"islands": Fleet(ISLANDS)}, __doc__)
