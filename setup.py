"""Builds the one extension. Everything else about the package is in pyproject.toml."""

from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Interpreters differ in the level that they ask for, and the column loops need -O3.
GNU_FLAGS = ["-std=c11", "-O3", "-fvisibility=hidden", "-pthread"]
MSVC_FLAGS = ["/std:c11", "/utf-8"]


class BuildWithFlags(build_ext):
    def build_extensions(self) -> None:
        flags = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GNU_FLAGS
        for extension in self.extensions:
            extension.extra_compile_args = flags
            extension.extra_link_args = [flag for flag in flags if flag == "-pthread"]
        super().build_extensions()


def sources(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in Path("src").rglob(pattern))


setup(
    ext_modules=[
        Extension("gamenote._core", sources("*.c"), depends=sources("*.h"), include_dirs=["src"])
    ],
    cmdclass={"build_ext": BuildWithFlags},
)
