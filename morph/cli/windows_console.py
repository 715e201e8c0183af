"""A Windows console prints escape sequences as text until it is asked to obey them."""

import sys

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _VIRTUAL_TERMINAL_PROCESSING = 4

    def enable_escapes(descriptor: int) -> bool:
        """Whether it agreed."""
        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), ctypes.c_ulong()
        system = ctypes.windll.kernel32
        return bool(
            system.GetConsoleMode(console, ctypes.byref(mode))
            and system.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL_PROCESSING)
        )
