"""Islands: how many shots a bot needs with Layouts, and with density.

An island is named once all its squares are hit.
"""

from hunting import compare_hunters

from gamenote import ISLANDS

if __name__ == "__main__":
    compare_hunters("Islands", ISLANDS, __doc__)
