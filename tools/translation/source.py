"""A module's text as Cython gets it. Every line keeps its number, for errors and tracebacks."""

import ast
from collections.abc import Iterator

from tools.translation.modules import C_CLASSES, C_FUNCTIONS, Module, is_record, markers_of

_MARKERS = C_CLASSES | C_FUNCTIONS | {"inline", "final"}


class Source:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._lines = module.source.encode().split(b"\n")
        self._edits: list[tuple[ast.expr | ast.stmt, str]] = []
        self._removed: list[ast.stmt] = []
        self._inlined: list[ast.stmt] = []
        self._used: set[str] = set()  # the names that are left when the program runs
        self._footer: list[str] = []
        for node in module.tree.body:
            self._visit_top(node)
        for node in module.tree.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._trim_import(node)
        self._apply_edits()

    def text(self) -> str:
        lines = [line.decode() for line in self._lines]
        for node in self._removed + self._inlined:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            for number in range(first, int(node.end_lineno or 0) + 1):
                lines[number - 1] = " " * node.col_offset + "pass" if number == first else ""
        numbers = ", ".join(f"{name}={name}" for name in self._module.constants if name[0] != "_")
        return "\n".join([*lines, f"globals().update({numbers})", *self._footer, ""])

    def body_of(self, node: ast.FunctionDef) -> str:
        return b"\n".join(self._lines[node.body[0].lineno - 1 : node.end_lineno]).decode()

    def _visit_top(self, node: ast.stmt) -> None:
        module = self._module
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        is_constant = isinstance(node, ast.Assign) and any(
            isinstance(each, ast.Name) and each.id in module.constants
            for each in ast.walk(node.targets[0])
        )
        if is_constant or is_record(node) or "struct" in markers_of(node):
            self._removed.append(node)
        elif isinstance(node, ast.AnnAssign) and node.value and names & module.variables.keys():
            self._edits.append((node, f"{ast.unparse(node.target)} = {ast.unparse(node.value)}"))
            self._used |= {each.id for each in ast.walk(node.value) if isinstance(each, ast.Name)}
        else:
            self._visit(node, None)

    def _visit(self, node: ast.AST, owner: ast.AST | None) -> None:
        """`owner` is the function or class that the node is in."""
        match node:
            case ast.If(ast.Name("TYPE_CHECKING")):
                self._removed.append(node)
            case ast.AnnAssign(value=None) if markers_of(owner or node) & C_CLASSES:
                self._removed.append(node)
            case ast.Return(None) if markers_of(owner or node) & C_FUNCTIONS - {"noexcept"}:
                self._edits.append((node, "return 0"))
            case ast.Attribute(ast.Name(name), "at" | "nth" | "WIDTH") if self._is_record(name):
                self._edits.append((node, f"{name}_{node.attr}"))
            case ast.Name(name):
                self._used.add(name)
            case _:
                if "inline" in markers_of(node) and isinstance(node, ast.FunctionDef):
                    self._inlined.append(node)
                if "public" in markers_of(node) and isinstance(node, ast.ClassDef):
                    self._keep_signatures(node)
                for child in self._children(node):
                    is_scope = isinstance(node, ast.FunctionDef | ast.ClassDef)
                    self._visit(child, node if is_scope else owner)

    def _children(self, node: ast.AST) -> Iterator[ast.AST]:
        """Those that run. Annotations and markers are dealt with on the way."""
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if not isinstance(child, ast.AST):
                    continue
                if field in ("annotation", "returns") and isinstance(child, ast.expr):
                    self._edits.append((child, self._annotation(child, node)))
                elif field == "decorator_list" and ast.unparse(child) in _MARKERS:
                    self._drop_marker(child, node)
                else:
                    yield child

    def _annotation(self, written: ast.expr, node: ast.AST) -> str:
        kind = self._module.c_type(written, is_parameter=isinstance(node, ast.arg))
        kind = kind.replace("double", "float")  # as an annotation, float is C's double
        if isinstance(node, ast.FunctionDef):
            return "None" if ast.unparse(written) == "None" else "object"  # the .pxd has the rest
        may_be_none = isinstance(node, ast.arg) and isinstance(written, ast.BinOp)
        return f"{kind} | None" if may_be_none and kind != "object" else kind

    def _drop_marker(self, marker: ast.AST, node: ast.AST) -> None:
        assert isinstance(marker, ast.expr)
        has_options = any(name.startswith("cython.") for name in markers_of(node))
        is_class = ast.unparse(marker) in C_CLASSES
        self._lines[marker.lineno - 1] = b"@cython.cclass" if is_class and has_options else b""

    def _is_record(self, name: str) -> bool:
        definition = self._module.definition_of(name)
        return definition is not None and is_record(definition)

    def _keep_signatures(self, node: ast.ClassDef) -> None:
        """Give the methods back the annotations that they were written with."""
        for method in node.body:
            if not isinstance(method, ast.FunctionDef) or markers_of(method) - {"classmethod"}:
                continue
            if method.name == "__init__":
                parameters = ast.unparse(method.args).removeprefix("self").removeprefix(", ")
                maker = "__import__('morph.native.signature', fromlist=['_']).Signature"
                # The line above a method is blank.
                self._lines[method.lineno - 2] = (
                    f"    __signature__ = {maker}({parameters!r})".encode()
                )
            elif not method.name.startswith("_"):
                arguments = (each for each in ast.walk(method.args) if isinstance(each, ast.arg))
                written = {each.arg: each.annotation for each in arguments}
                written["return"] = method.returns
                texts = {name: ast.unparse(each) for name, each in written.items() if each}
                function = f"{node.name}.{method.name}" + ".__func__" * len(method.decorator_list)
                self._footer.append(f"(lambda it: it)({function}).__annotations__ = {texts!r}")

    def _trim_import(self, node: ast.Import | ast.ImportFrom) -> None:
        """The .pxd imports what is C's. What only annotations need would slow the start."""
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            return
        kept = [
            alias
            for alias in node.names
            if (alias.asname or alias.name) in self._used
            if isinstance(node, ast.Import) or not self._module.is_c_name(alias.name)
        ]
        if not kept:
            self._removed.append(node)
        elif isinstance(node, ast.ImportFrom):
            self._edits.append((node, ast.unparse(ast.ImportFrom(node.module, kept, 0))))

    def _apply_edits(self) -> None:
        """From the last to the first, so that the places of the others stay right."""
        self._edits.sort(key=lambda edit: (edit[0].lineno, edit[0].col_offset), reverse=True)
        for node, text in self._edits:
            first, last = node.lineno - 1, int(node.end_lineno or 0) - 1
            start, rest = (
                self._lines[first][: node.col_offset],
                self._lines[last][node.end_col_offset :],
            )
            self._lines[first : last + 1] = [start + text.encode() + rest] + [b""] * (last - first)
