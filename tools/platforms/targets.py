"""The platforms, each with its Python, its compiler and its way to start a program."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from abc import ABC, abstractmethod
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

WORK = Path("build", "platforms").resolve()
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
_TAG = VERSION.replace(".", "")


class Target(ABC):
    """Each has a folder of its own, with a Python, its libraries and a copy of the source."""

    conda_platform: str
    wheel_platform: str
    suffix: str  # of a compiled module
    compiler: str | None  # None if the native modules serve
    emulator: str
    extra_libraries: tuple[str, ...] = ()
    pytest_arguments: tuple[str, ...] = ()

    def __init__(self, name: str) -> None:
        self.name = name
        self.folder = WORK / name
        self.prefix = self.folder / "python"
        self.source = self.folder / "копия проекта"  # many users' folders have such names

    @property
    @abstractmethod
    def site_packages(self) -> Path: ...

    @abstractmethod
    def compiler_arguments(self) -> list[str]: ...

    @abstractmethod
    def prepare(self) -> None:
        """Make `python` work, once the interpreter is unpacked."""

    @abstractmethod
    def python(self) -> list[str]: ...

    def library_build_variables(self) -> dict[str, str]:
        """For a library that has no wheel for the platform."""
        return {}

    def environment(self) -> dict[str, str]:
        return {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}

    def run_python(self, *arguments: str) -> bool:
        """Whether it succeeded. It runs in the copy of the source."""
        command = [*self.python(), *arguments]
        environment = self.environment()
        # Python under Wine can't start if its output is a file, so it gets a pipe.
        with subprocess.Popen(
            command, cwd=self.source, env=environment, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT
        ) as process:
            assert process.stdout
            while data := os.read(process.stdout.fileno(), 4096):
                sys.stdout.buffer.write(data)
                sys.stdout.flush()
        return process.returncode == 0


class Qemu(Target):
    options: tuple[str, ...]

    @property
    def site_packages(self) -> Path:
        return self.prefix / "lib" / f"python{VERSION}" / "site-packages"

    def compiler_arguments(self) -> list[str]:
        return ["-fPIC", f"-I{self.prefix}/include/python{VERSION}"]

    def prepare(self) -> None:
        """Python takes the script for itself, so the tests' child processes are emulated too."""
        emulator = shlex.join([self.emulator, *self.options])
        interpreter = shlex.quote(f"{self.prefix}/bin/python{VERSION}")
        script = Path(self.python()[0])
        script.write_text(f'#!/bin/sh\nexec {emulator} -0 "$0" {interpreter} "$@"\n', "utf-8")
        script.chmod(0o755)

    def python(self) -> list[str]:
        return [f"{self.prefix}/bin/emulated-python"]


class Arm64(Qemu):
    conda_platform = "linux-aarch64"
    wheel_platform = "aarch64-manylinux_2_28"
    suffix = f".cpython-{_TAG}-aarch64-linux-gnu.so"
    compiler = "aarch64-linux-gnu-gcc"
    emulator = "qemu-aarch64"
    options = ("-cpu", "neoverse-n1", "-L", "/usr/aarch64-linux-gnu")  # Debian's C library for it

    def library_build_variables(self) -> dict[str, str]:
        return {
            "CC": self.compiler,
            "CXX": "aarch64-linux-gnu-g++",
            # With arm64's unsigned char, DAWG2 misreads the values that pymorphy3 asks it for.
            "CPPFLAGS": shlex.join(["-fsigned-char", *self.compiler_arguments()]),
            "SETUPTOOLS_EXT_SUFFIX": self.suffix,
            "_PYTHON_HOST_PLATFORM": "linux-aarch64",
        }


class WithoutAvx2(Qemu):
    pytest_arguments = ("--ignore", "tests/scale")  # a pool of processes hangs in this emulator
    conda_platform = "linux-64"
    wheel_platform = "x86_64-manylinux_2_28"
    suffix = sysconfig.get_config_var("EXT_SUFFIX")
    compiler = None
    emulator = "qemu-x86_64"
    options = ("-cpu", "IvyBridge,-x2apic,-tsc-deadline")  # QEMU would warn that it lacks these
    extra_libraries = ("polars[rtcompat]",)  # its usual build needs AVX2


class Windows(Target):
    conda_platform = "win-64"
    wheel_platform = "x86_64-pc-windows-msvc"
    suffix = f".cp{_TAG}-win_amd64.pyd"
    compiler = "x86_64-w64-mingw32-gcc"
    emulator = "wine"

    @property
    def site_packages(self) -> Path:
        return self.prefix / "Lib" / "site-packages"

    def compiler_arguments(self) -> list[str]:
        return [
            "-DMS_WIN64",
            f"-I{self.prefix}/include",
            "-Wa,-muse-unaligned-vector-move",  # GCC can't align Windows' stack for AVX
            "-static-libgcc",
            f"{self.prefix}/python{_TAG}.dll",
            f"{self.prefix}/ucrtbase.dll",  # exp and log as MSVC links them, not MinGW's own
        ]

    def environment(self) -> dict[str, str]:
        return super().environment() | {
            "WINEPREFIX": str(self.folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEPATH": str(self.prefix / "Library" / "bin"),
            # Microsoft's own C runtime, which comes with Python. No .NET, browser or crash dialog.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        }

    def prepare(self) -> None:
        # micromamba puts pip in lib, which Wine would take for Lib.
        shutil.rmtree(self.prefix / "lib", ignore_errors=True)
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=self.environment(), check=True)
        # Libraries written in Rust need this DLL for random bytes, and Wine 8 lacks it.
        exports = self.folder / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", "utf-8")
        library = self.prefix / "bcryptprimitives.dll"
        subprocess.run([self.compiler, "-shared", exports, "-o", library], check=True)

    def python(self) -> list[str]:
        return ["wine", str(self.prefix / "python.exe")]


TARGETS = {each.name: each for each in (Windows("windows"), Arm64("arm64"), WithoutAvx2("no-avx2"))}
