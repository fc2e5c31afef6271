"""What other programs can call today, in the form of a release's lists.

Each entry `has` things that callers may rely on, and `needs` things that they must give.
"""

import dataclasses
import inspect
from enum import Enum

from django.core.management import BaseCommand, get_commands, load_command_class
from django.test import Client

from vuk_league import engine
from vuk_league.celery import app


def api():
    schema = Client().get("/api/v1/schema/", {"format": "json"}).json()
    return {
        f"{method.upper()} {path}": _operation(operation, schema["components"]["schemas"])
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
    }


def engine_names():
    entries = {}
    for name in engine.__all__:
        value = getattr(engine, name)
        if inspect.isclass(value):
            entries |= _class(name, value)
        elif callable(value):
            entries[name] = _signature(value)
        elif isinstance(value, dict):
            entries[name] = _entry(f"{key} = {it}" for key in value for it in value[key])
        else:
            entries[name] = _entry([type(value).__name__])
    return entries


def commands():
    return {
        name: _command(load_command_class(package, name).create_parser("", name))
        for name, package in get_commands().items()
        if package.startswith("vuk_league")
    }


def tasks():
    return {name: _signature(task.run) for name, task in celery_tasks().items()}


def celery_tasks():
    app.loader.import_default_modules()
    return {name: task for name, task in app.tasks.items() if not name.startswith("celery.")}


def _entry(has, needs=()):
    return {"has": sorted(set(has)), "needs": sorted(set(needs))}


def _operation(operation, components):
    has, needs = [f"operationId {operation['operationId']}"], []

    def walk(schema, place, *, needed=False):
        if "$ref" in schema:
            schema = components[schema["$ref"].rpartition("/")[2]]
        parts = [*schema.get("allOf", ()), *schema.get("oneOf", ()), *schema.get("anyOf", ())]
        if not parts:
            has.append(f"{place}: {schema.get('type', 'any')}")
        has.extend(f"{place} = {choice}" for choice in schema.get("enum", ()))
        for part in parts:
            walk(part, place, needed=needed)
        if "items" in schema:
            walk(schema["items"], f"{place}[]", needed=needed)
        for name, field in schema.get("properties", {}).items():
            is_needed = needed and name in schema.get("required", ())
            if is_needed:
                needs.append(f"{place}.{name}")
            walk(field, f"{place}.{name}", needed=is_needed)

    for parameter in operation.get("parameters", ()):
        place = f"{parameter['in']} {parameter['name']}"
        walk(parameter["schema"], place)
        if parameter.get("required"):
            needs.append(place)
    for body in operation.get("requestBody", {}).get("content", {}).values():
        walk(body["schema"], "request", needed=True)
    for status, reply in operation["responses"].items():
        for body in reply.get("content", {}).values():
            # Errors have one shape, whatever their status.
            walk(body["schema"], f"reply {status}" if status.startswith("2") else "error")
    return _entry(has, needs)


def _class(name, cls):
    if issubclass(cls, Enum):
        entries = {name: _entry(f"{member.name} = {member.value}" for member in cls)}
    else:
        has_own_arguments = any(map(inspect.isfunction, (cls.__init__, cls.__new__)))
        entries = {name: _signature(cls) if has_own_arguments else _entry([])}
    ours = [base for base in cls.__mro__ if base.__module__.startswith("vuk_league")]
    attributes = {attribute for base in ours for attribute in vars(base)}
    if dataclasses.is_dataclass(cls):
        attributes |= {field.name for field in dataclasses.fields(cls)}
    for attribute in sorted(attributes - set(getattr(cls, "__members__", ()))):
        if not attribute.startswith("_"):
            value = getattr(cls, attribute, None)
            if inspect.isfunction(value) or inspect.ismethod(value):
                entries[f"{name}.{attribute}"] = _signature(value)
            else:
                entries[name]["has"].append(f".{attribute}")
    return entries


def _signature(function):
    has, needs = [], []
    for place, it in enumerate(inspect.signature(function).parameters.values()):
        if it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD):
            has.append("*" if it.kind is it.VAR_POSITIONAL else "**")
            continue
        has.append(it.name if it.kind is it.KEYWORD_ONLY else f"{place}: {it.name}")
        if it.default is it.empty:
            needs.append(it.name)
    return _entry(has, needs)


def _command(parser):
    djangos = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    own = [action for action in parser._actions if action.dest not in djangos]
    positional = [action for action in own if not action.option_strings]
    has, needs = [], []
    for action in own:
        names = action.option_strings or [f"argument {positional.index(action) + 1}"]
        has += [f"{name} VALUE" if action.nargs != 0 else name for name in names]
        has += [f"{name} = {choice}" for name in names for choice in action.choices or ()]
        if action.required:
            needs.append(names[0])
    return _entry(has, needs)
