"""What the CPU can do. Compiled modules take these from cpu.pxd instead."""


def is_arm() -> bool:
    """Whether the kernels are those of arm64."""
    return False


def best_kernel() -> int:
    """0 for portable code; 1 for AVX2 or NEON; 2 for AVX-512 with VNNI, or arm64's dot products."""
    return 0
