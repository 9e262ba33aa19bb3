"""Marks for the tests that only some operating systems can run."""

import sys

import pytest

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's signals, shell or file modes")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
