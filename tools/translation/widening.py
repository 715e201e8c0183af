"""Makes the numbers of the translated C equally wide on every system."""

from pathlib import Path


def widen_longs(translated: Path) -> None:
    """Cython makes a `long` of a variable that holds a literal or a u32, as in `x if y else 0`.

    On Windows that has 32 bits, so a large u32 would turn negative.
    """
    code = wide = translated.read_bytes()
    for name in b"__pyx_v_", b"__pyx_t_":  # variables and temporaries
        wide = wide.replace(b"  long " + name, b"  Py_ssize_t " + name)
    if wide != code:
        translated.write_bytes(wide)
