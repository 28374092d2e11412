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


@pytest.fixture(params=KERNELS)
def kernel(request):
    with setting(kernel=request.param):
        yield request.param


@pytest.fixture(params=[1, pytest.param(3, marks=pytest.mark.threaded)], ids="{} threads".format)
def threads(request):
    with setting(threads=request.param):
        yield request.param
