"""Sphinx's settings. It builds the manual, and the reference from the installed package."""

from typing import Any

import gamenote

project = "gamenote"
release = gamenote.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
html_theme = "furo"
html_show_copyright = False
smartquotes = False  # Docstrings quote code.
default_role = "literal"
myst_heading_anchors = 3
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_typehints = "none"  # They name private aliases. The package has stubs for type checkers.


def spell_ellipsis(*arguments: Any) -> tuple[str, str] | None:
    """A C function's signature has ... for an argument that may be left out."""
    *_, signature, returns = arguments
    return signature and (signature.replace("=Ellipsis", "=..."), returns)


def setup(app: Any) -> None:
    app.connect("autodoc-process-signature", spell_ellipsis)
