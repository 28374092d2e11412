import typing

import pytest
from oracle import CATEGORIES, TEXTS
from support import Text, refused

from gamenote import cgsn

STATUSES = TEXTS["cgsn"]


def test_lists_are_in_order_and_new_each_time():
    for function, expected in [
        (cgsn.statuses, STATUSES),
        (cgsn.inferable_statuses, CATEGORIES["terminal_piece"] + CATEGORIES["position"]),
        (cgsn.explicit_only_statuses, CATEGORIES["external"]),
    ]:
        function().clear()
        assert function() == expected
    assert list(typing.get_args(cgsn.Status)) == STATUSES


def test_every_status():
    for category, statuses in CATEGORIES.items():
        for status in statuses:
            assert cgsn.is_valid(status)
            assert cgsn.category(status) == category
            assert cgsn.is_inferable(status) is (category != "external")
            assert cgsn.is_explicit_only(status) is (category == "external")
            assert getattr(cgsn, status.upper()) == cgsn.parse(status) == status
            assert type(cgsn.parse(Text(status))) is str


def test_each_status_has_a_sentence_of_its_own():
    sentences = {cgsn.describe(status) for status in STATUSES}
    assert len(sentences) == 14
    assert all(sentence.endswith(".") and sentence.count(".") == 1 for sentence in sentences)


@pytest.mark.parametrize("thing", ["invalid", "", "Check", "checkmat", "\ud800", None, 1, []])
def test_anything_else_is_in_no_class(thing):
    for function in cgsn.is_valid, cgsn.is_inferable, cgsn.is_explicit_only:
        assert function(thing) is False
    for function in cgsn.parse, cgsn.category, cgsn.describe:
        with refused("invalid_status") if isinstance(thing, str) else pytest.raises(TypeError):
            function(thing)
