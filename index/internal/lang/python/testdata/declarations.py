"""Prints what Python's own parser finds declared in the .py files below a folder.

One line each: path, dotted name, kind, first line, last line, the first line of the docstring.
"""

import ast
import pathlib
import sys

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def own_nodes(scope):
    """Yields the nodes of a scope in order, without entering the scopes within it."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, DEFINITIONS + (ast.Lambda,)):
            yield from own_nodes(child)


def targets(node):
    if isinstance(node, ast.Assign):
        written = node.targets
    elif isinstance(node, ast.AnnAssign):
        written = [node.target]
    else:
        return []
    return [part for target in written for part in ast.walk(target) if isinstance(getattr(part, "ctx", None), ast.Store)]


def script_part(module):
    tests = [n for n in own_nodes(module) if isinstance(n, ast.If) and "__name__ == '__main__'" in ast.unparse(n.test)]
    return {part for test in tests for statement in test.body for part in ast.walk(statement)}


def fields(cls):
    """Yields what the methods of a class assign to on self or cls, those of __init__ first."""
    methods = [n for n in own_nodes(cls) if isinstance(n, DEFINITIONS[:2])]
    for method in sorted(methods, key=lambda m: m.name != "__init__"):
        parameters = method.args.posonlyargs + method.args.args
        if not parameters or "staticmethod" in map(ast.unparse, method.decorator_list):
            continue
        updated = {n.target for n in ast.walk(method) if isinstance(n, ast.AugAssign)}
        stores = [n for n in ast.walk(method) if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store) and n not in updated]
        for store in sorted(stores, key=lambda n: (n.lineno, n.col_offset)):
            if isinstance(store.value, ast.Name) and store.value.id in (parameters[0].arg, "self"):
                yield store


def declarations(scope, prefix):
    bound = set()
    ignored = script_part(scope) if isinstance(scope, ast.Module) else set()
    for node in own_nodes(scope):
        if isinstance(node, DEFINITIONS):
            bound.add(node.name)
            first = min([node.lineno] + [d.lineno for d in node.decorator_list])
            doc = (ast.get_docstring(node) or "").strip().partition("\n")[0].strip()
            yield prefix + node.name, "class" if isinstance(node, ast.ClassDef) else "def", first, node.end_lineno, doc
            yield from declarations(node, prefix + node.name + ".")
        elif isinstance(node, ast.alias):
            bound.add(node.asname or node.name.partition(".")[0])
        elif isinstance(scope, (ast.Module, ast.ClassDef)) and node not in ignored:
            for target in targets(node):
                if isinstance(target, ast.Name) and target.id not in bound:
                    bound.add(target.id)
                    yield prefix + target.id, "variable", target.lineno, target.lineno, ""
    for store in fields(scope) if isinstance(scope, ast.ClassDef) else ():
        if store.attr not in bound:
            bound.add(store.attr)
            yield prefix + store.attr, "variable", store.end_lineno, store.end_lineno, ""


root = pathlib.Path(sys.argv[1])
for path in sorted(root.rglob("*.py")):
    for found in declarations(ast.parse(path.read_bytes()), ""):
        print(path.relative_to(root).as_posix(), *found, sep="\t")
