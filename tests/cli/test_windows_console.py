"""Colour on a Windows console."""

import subprocess
import sys

import pytest

from tests.command import ENVIRONMENT

_ON_A_CONSOLE = """
import ctypes, msvcrt, sys
from morph.cli.console import Output
sys.stdout = open("CONOUT$", "w")
console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno())), ctypes.c_ulong()
ctypes.windll.kernel32.SetConsoleMode(console, 3)
colored = Output().colored
ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode))
print(colored, mode.value, file=sys.__stdout__)
"""


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
def test_the_console_is_asked_to_obey_escape_sequences():
    command = [sys.executable, "-c", _ON_A_CONSOLE]
    shown = subprocess.check_output(
        command, env=ENVIRONMENT, creationflags=subprocess.CREATE_NO_WINDOW
    )
    assert shown.split() == [b"True", b"7"]
