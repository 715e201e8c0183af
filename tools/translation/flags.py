"""How the translated C is compiled, by setup.py and by the cross builds of tools/platforms."""

from pathlib import Path

TREE = Path("build", "cython")
MACROS: list[tuple[str, str | None]] = [
    ("CYTHON_COMPRESS_STRINGS", "0"),  # unpacking would slow the start
]
MSVC_FLAGS = ["/O2", "/utf-8"]


def gcc_flags(sanitize: bool = False) -> list[str]:
    """Clang takes them too."""
    flags = ["-O1", "-g", "-fsanitize=address"] if sanitize else ["-O2", "-g0", "-ftree-vectorize"]
    flags.append("-Wno-unused-function")  # Cython leaves some of its helpers uncalled
    flags.append("-ffp-contract=off")  # fused arithmetic would round scores differently on arm64
    return flags
