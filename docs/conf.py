"""Sphinx's settings. It builds the manual, and the reference from the installed package."""

import gamenote

project = "gamenote"
release = gamenote.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
html_theme = "furo"
html_show_copyright = False
myst_heading_anchors = 3
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_typehints = "none"  # They name private aliases. The package has stubs for type checkers.
