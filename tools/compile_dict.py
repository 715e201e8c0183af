"""`morph compile` for a checkout: without -o, it writes dicts/ru.morph."""

import importlib.util
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def is_built() -> bool:
    spec = importlib.util.find_spec("morph.native.vector")
    return spec is not None and not str(spec.origin).endswith(".py")


def main() -> None:
    sys.path.insert(0, str(ROOT))
    if not is_built():
        print("compile_dict.py: the modules are not compiled; run `make build`", file=sys.stderr)
        sys.exit(2)
    if importlib.util.find_spec("click") is None:
        print("compile_dict.py: use the Python that `make build` sets up", file=sys.stderr)
        sys.exit(2)

    from morph import cli

    cli.main(["compile", *sys.argv[1:]], dictionary_output=str(ROOT / "dicts" / "ru.morph"))


if __name__ == "__main__":
    main()
