"""A module's .pxd: its constants, records, classes and C functions."""

import ast
import textwrap
from collections.abc import Iterator

from tools.translation.modules import (
    C_FUNCTIONS,
    POINTERS,
    PRIMITIVES,
    Module,
    is_record,
    markers_of,
)
from tools.translation.source import Source

# What a function returns to say that it may have raised.
_FAILURES = {"int": " -1", "Flag": "? -1", "Size": "? -2", "double": "? -2"}
_FAILURES |= dict.fromkeys(["u32", "u64"], "? 0xFFFFFFE") | dict.fromkeys(POINTERS, " NULL")
_ITEMS = {"Array": "u32", "Reals": "double"}
_ALIASING = """\
#ifndef MORPH_MAY_ALIAS
#ifdef __GNUC__
#define MORPH_MAY_ALIAS __attribute__((may_alias))
#else
#define MORPH_MAY_ALIAS
#endif
#endif"""


def declarations(module: Module, source: Source) -> str:
    lines = [f"# Made from {module.path.as_posix()}.", "cimport cython"]
    lines.append(f"from {PRIMITIVES} cimport Array, Flag, Size, u32, u64")
    for name, origin in module.imports.items():
        if module.is_c_name(name):
            definition = module.definition_of(name)
            parts = ("", "_at", "_nth", "_WIDTH") if definition and is_record(definition) else ("",)
            lines += [f"from {origin} cimport {name}{part}" for part in parts]
    for name, value in module.constants.items():
        lines.append(f"cdef extern from *:\n    {_constant(name, value)}")
    classes = [node for node in module.definitions.values() if isinstance(node, ast.ClassDef)]
    for node in classes:
        if is_record(node):
            lines += _record(module, node)
        elif "struct" in markers_of(node):
            lines += [f"cdef struct {node.name}:", *_indented(_fields(module, node, ""))]
    for node in classes:
        if module.is_class(node.name):
            lines += _class(module, node, source)
    lines += [f"cdef {kind} {name}" for name, kind in module.variables.items()]
    for function in module.definitions.values():
        if isinstance(function, ast.FunctionDef):
            lines.append(_function(module, function, source))
    return "\n".join(lines) + "\n"


def _indented(lines: Iterator[str] | list[str]) -> list[str]:
    return [textwrap.indent(line, "    ") for line in lines]


def _constant(name: str, value: float) -> str:
    """Its name in C is its value. Integers are wide, so that they act as Python's do."""
    if isinstance(value, float):
        return f'double {name} "({value!r})"'
    if value >> 63 > 0:
        return f'u64 {name} "({value}ULL)"'
    return f'Size {name} "((Py_ssize_t){value}LL)"'


def _record(module: Module, node: ast.ClassDef) -> list[str]:
    in_c, in_cython = [], []
    for field in node.body:
        if isinstance(field, ast.AnnAssign):
            name = ast.unparse(field.target)
            match field.annotation:
                case ast.Name("u32"):
                    in_c.append(f"uint32_t {name};")
                case ast.Name("u64"):
                    in_c.append(f"uint64_t {name};")
                case ast.Name("Array"):
                    in_c.append(f"uint32_t {name}[];")
                case ast.Subscript(_, ast.Tuple([ast.Name("u32"), ast.Constant(int(bits))])):
                    in_c.append(f"uint32_t {name} : {bits};")
                case other:
                    raise module.error(field, f"a record can't hold a {ast.unparse(other)}")
            kind = field.annotation.id if isinstance(field.annotation, ast.Name) else "u32"
            in_cython.append(f"{kind} {name}")
    name, struct = node.name, f"{module.name.replace('.', '_')}_{node.name}"
    is_all_u32 = all(line.startswith("uint32_t") and ":" not in line for line in in_c)
    attribute = "" if is_all_u32 else "MORPH_MAY_ALIAS"
    verbatim = f"{_ALIASING}\ntypedef struct {attribute} {{ {' '.join(in_c)} }} {struct};"
    return [
        "cdef extern from *:",
        *_indented(['"""', "#include <stdint.h>", verbatim, '"""', f"ctypedef struct {struct}:"]),
        *_indented(_indented(in_cython)),
        f'    Size {name}_WIDTH "((Py_ssize_t)(sizeof({struct}) / 4))"',
        f"ctypedef {struct}* {name}",
        f"cdef inline {name} {name}_at(Array data, Size position) noexcept nogil:",
        f"    return <{name}>(data + position)",
        f"cdef inline {name} {name}_nth(Array data, Size number) noexcept nogil:",
        f"    return <{name}>data + number",
    ]


def _fields(module: Module, node: ast.ClassDef, keyword: str) -> Iterator[str]:
    for field in node.body:
        if isinstance(field, ast.AnnAssign) and field.value is None:
            name = ast.unparse(field.target)
            match field.annotation:
                case ast.Subscript(ast.Name("Annotated"), ast.Tuple([array, size])):
                    item = _ITEMS.get(module.c_type(array)) or ast.unparse(array)[len("list[") : -1]
                    home = module.home_of(ast.unparse(size)) or module
                    yield f"{keyword}{item} {name}[{home.constants[ast.unparse(size)]}]"
                case ast.Subscript(ast.Name("Visible"), inner):
                    yield f"{keyword}readonly {module.c_type(inner)} {name}"
                case other:
                    yield f"{keyword}{module.c_type(other)} {name}"


def _class(module: Module, node: ast.ClassDef, source: Source) -> list[str]:
    bases = "".join(f"({ast.unparse(base)})" for base in node.bases)
    members = list(_fields(module, node, "cdef "))
    for method in node.body:
        if isinstance(method, ast.FunctionDef) and markers_of(method) & C_FUNCTIONS:
            members.append(_function(module, method, source))
    written = {"final": "@cython.final", "cython.no_gc": "@cython.no_gc"}
    decorators = [written[name] for name in sorted(markers_of(node) & written.keys())]
    return [*decorators, f"cdef class {node.name}{bases}:", *_indented(members or ["pass"])]


def _function(module: Module, node: ast.FunctionDef, source: Source) -> str:
    markers = markers_of(node)
    if node.returns is None or node.args.defaults:
        raise module.error(node, "a C function needs a return type and can't have defaults")
    parameters = ", ".join(
        "self" if each.arg == "self" else f"{module.c_type(each.annotation, True)} {each.arg}"
        for each in node.args.args
    )
    kind = module.c_type(node.returns)
    if ast.unparse(node.returns) == "None":
        kind = "void" if "noexcept" in markers else "int"
    definition = module.definition_of(kind)
    failure = " NULL" if definition and is_record(definition) else _FAILURES.get(kind)
    raises = " noexcept" if "noexcept" in markers else f" except{failure}" if failure else ""
    gil = " nogil" if markers & {"noexcept", "nogil"} else ""
    keyword = "cpdef" if "ccall" in markers else "cdef inline" if "inline" in markers else "cdef"
    head = f"{keyword} {kind} {node.name}({parameters}){raises}{gil}"
    if "inline" not in markers:
        return head
    return f"{head}:\n{textwrap.indent(textwrap.dedent(source.body_of(node)), '    ')}"
