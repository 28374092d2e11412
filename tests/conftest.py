import os
import re

import pytest
from hypothesis import HealthCheck, settings
from support import KERNELS, setting

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("brief", settings.get_profile("seeded"), max_examples=10)
settings.load_profile("seeded")


def fail_an_unexpected_skip(report):
    """The scripts in .ci/ give a pattern for the reasons of the skips that they expect."""
    expected = os.environ.get("GAMENOTE_TEST_SKIPS")
    if expected and report.skipped and not re.search(expected, report.longrepr[2]):
        report.outcome = "failed"
        report.longrepr = f"This skip was not expected. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_an_unexpected_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_an_unexpected_skip((yield))


@pytest.fixture(params=KERNELS)
def kernel(request):
    with setting(kernel=request.param):
        yield request.param


@pytest.fixture(params=[1, pytest.param(3, marks=pytest.mark.threaded)], ids="{} threads".format)
def threads(request):
    with setting(threads=request.param):
        yield request.param
