import inspect
import shutil
import subprocess
import sys

import pytest
from support import ROOT, run_python

import gamenote
from gamenote import cgsn


def public_names():
    for module in gamenote, cgsn:
        for name in module.__all__:
            thing = getattr(module, name)
            if isinstance(thing, type) or inspect.isroutine(thing):
                yield pytest.param(thing, id=name)
            if isinstance(thing, type) and not issubclass(thing, Exception):
                for member in vars(thing):
                    if not member.startswith("_"):
                        yield pytest.param(getattr(thing, member), id=f"{name}.{member}")


@pytest.mark.parametrize("thing", list(public_names()))
def test_help_has_a_docstring_and_a_signature(thing):
    assert thing.__doc__.rstrip().endswith(".")
    assert "--\n" not in thing.__doc__
    if callable(thing):
        assert isinstance(inspect.signature(thing), inspect.Signature)


def test_importing_loads_no_other_module():
    loaded = run_python("""
        import sys
        before = set(sys.modules)
        import gamenote
        print(sorted(set(sys.modules) - before - {"encodings.ascii"}))  # a debug build loads it
    """)
    assert loaded == "['gamenote', 'gamenote._core']"


@pytest.mark.parametrize("line", ["import gamenote", "import gamenote.cgsn"])
def test_cgsn_is_reached_either_way(line):
    assert (
        run_python(f"{line}; print('cgsn' in dir(gamenote), gamenote.cgsn.CHECK)") == "True check"
    )


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(gamenote, "Piece")


def test_an_unbuilt_checkout_says_what_to_do(tmp_path):
    (tmp_path / "gamenote").mkdir()
    shutil.copy(ROOT / "gamenote" / "__init__.py", tmp_path / "gamenote")
    command = [sys.executable, "-E", "-S", "-c", "import gamenote"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "hides the gamenote that you installed" in done.stderr
    assert "pip install -e ." in done.stderr
