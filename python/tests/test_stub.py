import ast
from pathlib import Path

from fourmen import _native


def test_the_stub_declares_every_method_of_the_module():
    stub = ast.parse(Path(_native.__file__).with_name("_native.pyi").read_text())
    declared = {node.name for node in ast.walk(stub) if isinstance(node, ast.FunctionDef)}
    declared |= {node.target.id for node in ast.walk(stub) if isinstance(node, ast.AnnAssign)}
    classes = [item for item in vars(_native).values() if isinstance(item, type) and not issubclass(item, Exception)]
    methods = {name for cls in classes for name in vars(cls) if not name.startswith("__")}
    assert methods and methods <= declared
