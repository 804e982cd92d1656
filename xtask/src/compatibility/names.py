"""Prints what a program may use of the Python package, one name or parameter a line."""

import inspect
from collections.abc import Iterator

import fourmen


def describe(name: str, item: object) -> Iterator[str]:
    yield name
    if inspect.isclass(item):
        for base in item.__mro__:
            if base.__module__.partition(".")[0] == "fourmen":
                yield from members(name, base)
            elif issubclass(base, Exception):
                yield f"{name} is caught as {base.__name__}"
    elif inspect.isfunction(item) or inspect.ismethod(item):
        for place, parameter in enumerate(inspect.signature(item).parameters.values()):
            yield f"{name}({parameter.name})"
            if parameter.kind != parameter.KEYWORD_ONLY:
                yield f"{name}({parameter.name}) in place {place}"
            if parameter.default is not parameter.empty:
                yield f"{name}({parameter.name}={parameter.default!r})"


def members(name: str, cls: type) -> Iterator[str]:
    # Attributes and the keys of a TypedDict have nothing but an annotation.
    for member, item in (dict.fromkeys(inspect.get_annotations(cls)) | dict(vars(cls))).items():
        if member == "__init__" or not member.startswith("_"):
            yield from describe(f"{name}.{member}", item)


lines = {line for name in fourmen.__all__ for line in describe(f"fourmen.{name}", getattr(fourmen, name))}
print(*sorted(lines), sep="\n")
