"""What each compiled module offers to C, read from its annotations and markers."""

import ast
import builtins
import contextlib
from functools import cache, cached_property
from pathlib import Path

PRIMITIVES = "morph.native.primitives"
KERNELS = {f"morph.native.{name}" for name in ("cpu", "kernels", "lanes")}  # each has its own .pxd
MARKERS = "morph.native.markers"
C_FUNCTIONS = {"noexcept", "nogil", "cfunc", "ccall"}
C_CLASSES = {"native", "public"}
SCALARS = {"u32", "u64", "Size"}
POINTERS = {"Array", "Longs", "Reals", "Raw"}
_CONTAINERS = {"str", "list", "dict", "set", "frozenset", "tuple"}


class TranslationError(Exception):
    """A mistake in a module, with its file and line."""


def markers_of(node: ast.AST) -> set[str]:
    return {ast.unparse(each) for each in getattr(node, "decorator_list", [])}


def is_record(node: ast.AST) -> bool:
    return isinstance(node, ast.ClassDef) and "Record" in map(ast.unparse, node.bases)


@cache
def module_named(name: str) -> "Module | None":
    """The module, if it is one that gets compiled."""
    path = Path(*name.split(".")).with_suffix(".py")
    if not name.startswith("morph.") or name in (MARKERS, *KERNELS) or not path.exists():
        return None
    module = Module(name, path)
    return module if {PRIMITIVES, MARKERS} & set(module.imports.values()) else None


def compiled_modules() -> list["Module"]:
    names = (".".join(path.with_suffix("").parts) for path in sorted(Path("morph").rglob("*.py")))
    return list(filter(None, map(module_named, names)))


class Module:
    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        self.path = path
        self.source = path.read_text("utf-8")
        self.tree = ast.parse(self.source, path)
        self.imports = {
            alias.name: str(node.module)
            for node in self.tree.body
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        self.definitions = {
            node.name: node
            for node in self.tree.body
            if is_record(node) or markers_of(node) & (C_FUNCTIONS | C_CLASSES | {"struct"})
            if isinstance(node, ast.ClassDef | ast.FunctionDef)
        }

    def error(self, node: ast.expr | ast.stmt, message: str) -> TranslationError:
        return TranslationError(f"{self.path}:{node.lineno}: {message}")

    def home_of(self, name: str) -> "Module | None":
        """The compiled module that a name of this one comes from."""
        return module_named(self.imports[name]) if name in self.imports else self

    def definition_of(self, name: str) -> ast.ClassDef | ast.FunctionDef | None:
        home = self.home_of(name)
        return home.definitions.get(name) if home else None

    def is_c_name(self, name: str) -> bool:
        home = self.home_of(name)
        if home is None:
            return self.imports[name] in (PRIMITIVES, *KERNELS)
        return name in home.definitions or name in home.constants or name in home.variables

    @cached_property
    def constants(self) -> dict[str, int | float]:
        """The numbers with upper-case names that follow from literals and from one another."""
        known: dict[str, object] = {}
        for name in self.imports:
            if (home := self.home_of(name)) and name in home.constants:
                known[name] = home.constants[name]
        imported = set(known)
        for node in self.tree.body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper():
                with contextlib.suppress(NameError):  # it needs a function of the package
                    exec(ast.unparse(node), known)
        return {
            name: value
            for name, value in known.items()
            if name not in imported and isinstance(value, int | float)
        }

    @cached_property
    def variables(self) -> dict[str, str]:
        """The C type of each global that is annotated with one."""
        types = {
            ast.unparse(node.target): self.c_type(node.annotation)
            for node in self.tree.body
            if isinstance(node, ast.AnnAssign)
        }
        return {name: kind for name, kind in types.items() if kind != "object"}

    @cached_property
    def _names(self) -> set[str]:
        """All that an annotation may mention."""
        names = set(dir(builtins))
        for node in ast.walk(self.tree):
            if isinstance(node, ast.alias):
                names.add(node.asname or node.name)
            elif isinstance(node, ast.ClassDef):
                names.add(node.name)
        assigned = (node for node in self.tree.body if isinstance(node, ast.Assign))
        return names | {ast.unparse(node.targets[0]) for node in assigned}

    def c_type(self, annotation: ast.expr | None, is_parameter: bool = False) -> str:
        """What Cython calls a type. A `str` parameter is an object, so that subclasses pass."""
        for node in ast.walk(annotation) if annotation else ():
            if isinstance(node, ast.Name) and node.id not in self._names:
                raise self.error(node, f"unknown type {node.id!r}")
        match annotation:
            case ast.Name("bool"):
                return "Flag"
            case ast.Name("float"):
                return "double"
            case ast.Name(name) if name in SCALARS | POINTERS or self.definition_of(name):
                return name
            case ast.Name(name) if name in _CONTAINERS and not (name == "str" and is_parameter):
                return name
            case ast.Subscript(ast.Name("Visible"), inner):
                return self.c_type(inner)
            case ast.Subscript(ast.Name("list"), ast.Name(item)) if self.is_class(item):
                return f"list[{item}]"
            case ast.Subscript(ast.Name(name)) if name in _CONTAINERS:
                return name
            case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)):
                kind = self.c_type(inner, is_parameter)
                if self.is_class(kind) or kind.partition("[")[0] in _CONTAINERS:
                    return kind
        return "object"

    def is_class(self, name: str) -> bool:
        definition = self.definition_of(name)
        return definition is not None and bool(markers_of(definition) & C_CLASSES)
