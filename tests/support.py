import os
import signal
import subprocess
import sys
import textwrap
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from gamenote import NotationError, _core, cgsn
from gamenote._value_types import VALUE_TYPES

ROOT = Path(__file__).parent.parent
KERNELS = _core.kernels()

# Every value type is in these lists as soon as the C code has it.
TYPES = [each.type for each in VALUE_TYPES]
KINDS = [*TYPES, cgsn]
SETS_AND_MEMBERS = [(each.set_type, each.type) for each in VALUE_TYPES if each.set_type]
SET_TYPES = [set_type for set_type, _ in SETS_AND_MEMBERS]
SAMPLES = [each.type(each.example) for each in VALUE_TYPES]
SAMPLES += [
    each.set_type([each.example, each.type.all()[-1]]) for each in VALUE_TYPES if each.set_type
]


def setting(**variables):
    """Set GAMENOTE_KERNEL or GAMENOTE_THREADS for a while."""
    return mock.patch.dict(
        os.environ, {f"GAMENOTE_{k.upper()}": str(v) for k, v in variables.items()}
    )


def trace(function, *args, **kwargs):
    """How the last job of a call went."""
    from gamenote.columns import _engine

    results = []

    def run(*arguments, run=_engine.run):
        results.append(run(*arguments))
        return results[-1]

    with mock.patch.object(_engine, "run", run):
        function(*args, **kwargs)
    return _engine.Trace._make(results[-1].trace)


@contextmanager
def refused(reason, match=None):
    """Expect a NotationError with this reason."""
    with pytest.raises(NotationError, match=match) as caught:
        yield caught
    assert caught.value.reason == reason


@contextmanager
def interrupted():
    """Another thread, which needs the GIL, sends Ctrl-C to a block that would take seconds."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's jobs ignore it
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    started = time.monotonic()
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        yield
    timer.join()
    signal.signal(signal.SIGINT, previous)
    assert time.monotonic() - started < 5


def run_python(code, *options, **kwargs):
    """What a fresh interpreter prints. It must exit cleanly and without a warning."""
    command = [sys.executable, "-P", *options, "-c", textwrap.dedent(code)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **kwargs)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def as_arrow(column):
    """Any library's column as one pyarrow array. pandas 2 does not export a Series by itself."""
    import pyarrow as pa

    is_stream = hasattr(column, "__arrow_c_stream__")
    array = pa.chunked_array(column) if is_stream else pa.array(column)
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def without_views(array):
    """pyarrow 17 can neither cast nor compare an array of string views."""
    import pyarrow as pa

    return pa.array(array.to_pylist(), pa.utf8()) if array.type == pa.string_view() else array


class Index:
    """An integer that is no int, like numpy.int64."""

    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


class Text(str):
    """A str subclass, like numpy.str_."""
