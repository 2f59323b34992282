"""A small binding that is built at run time from api.json, and reads nothing else of clframe.

It follows docs/api-json.md and docs/c-abi.md, as the author of a new language's binding would.
Callbacks and property lists are left out, so they can only be omitted.
"""

import ctypes
import enum
import json
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
PRIMITIVES: dict[str, Any] = {
    "char": ctypes.c_char,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "size_t": ctypes.c_uint64,
    "intptr_t": ctypes.c_int64,
} | {
    f"{sign}int{bits}_t": getattr(ctypes, f"c_{sign}int{bits}")
    for sign in ("", "u")
    for bits in (8, 16, 32, 64)
}


class Failure(Exception):
    """An operation's status and message."""


def by_name(items: list[Json]) -> dict[str, Json]:
    return {item["name"]: item for item in items}


class Binding:
    """Has an attribute for each class and enumeration of the object layer."""

    def __init__(self, api_json: Path, library: Path) -> None:
        api = json.loads(api_json.read_text(encoding="utf-8"))
        assert api["format"] == 1
        self.library = ctypes.CDLL(str(library))
        self.constants = {each["name"]: int(each["value"]) for each in api["flat"]["constants"]}
        self.records = by_name(api["surface"]["records"])
        self.structs: dict[str, Any] = {}
        self.classes_by_kind: dict[int, type] = {}
        self.declare_flat(api["flat"])

        self.frame = ctypes.c_void_p()
        assert self.library.clf_frame_acquire(ctypes.byref(self.frame)) == 0
        requirements = " ".join(api["requirements"]).encode()
        self.call("clf_abi_check", requirements, len(requirements))

        for each in api["surface"]["enumerations"]:
            members = {member["name"]: int(member["value"]) for member in each["members"]}
            setattr(self, each["name"], enum.IntEnum(each["name"], members))
        for each in api["surface"]["classes"]:
            self.declare_class(each)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"api.json has no class or enumeration {name}")

    def c_type(self, c_type: Json) -> Any:
        if c_type.get("pointers"):
            return ctypes.c_void_p
        if c_type["base"] == "record":
            return self.structs[c_type["name"]]
        primitive = PRIMITIVES.get(c_type["primitive"])
        return primitive * c_type["array_length"] if "array_length" in c_type else primitive

    def declare_flat(self, flat: Json) -> None:
        for record in flat["records"]:
            fields = [(field["name"], self.c_type(field["type"])) for field in record["fields"]]
            made = type(record["name"], (ctypes.Structure,), {"_fields_": fields})
            assert ctypes.sizeof(made) == record["size"]
            self.structs[record["name"]] = made
            for alias in flat["typedefs"]:
                if alias["type"].get("name") == record["name"]:
                    self.structs[alias["name"]] = made
        for function in flat["functions"]:
            native = getattr(self.library, function["name"])
            native.argtypes = [self.c_type(each["type"]) for each in function["parameters"]]
            native.restype = self.c_type(function["result"])

    def declare_class(self, description: Json) -> None:
        base = getattr(self, description["base"]) if "base" in description else object
        members: Json = {"__doc__": description.get("summary")}
        for method in description["methods"]:
            wrap = {"instance": lambda function: function, "property": property}
            function = self.make_method(method)
            members[method["name"]] = wrap.get(method["kind"], staticmethod)(function)
        made = type(description["name"], (base,), members)
        self.classes_by_kind[description["kind"]] = made
        setattr(self, description["name"], made)

    def make_method(self, method: Json) -> Callable[..., Any]:
        def invoke(*positional: Any, **named: Any) -> Any:
            values = list(positional)
            arguments = [values.pop(0).id] if method["kind"] in ("instance", "property") else []
            for parameter in method["parameters"]:
                value = values.pop(0) if values else named.pop(parameter["name"], None)
                if value is None and not parameter.get("optional"):
                    raise TypeError(f"{method['name']} needs {parameter['name']}")
                arguments += self.encode(parameter["type"], value)
            if "result" not in method:
                return self.call(method["flat_function"], *arguments)
            result = (self.stored(method["result"]) * 1)()
            self.call(method["flat_function"], *arguments, result)
            return self.decode(method["result"], result[0])

        invoke.__doc__ = method["summary"]
        return invoke

    def call(self, name: str, *arguments: Any) -> None:
        """Calls a flat function. Its results stay in the one frame, which is never closed."""
        status = getattr(self.library, name)(self.frame, *arguments)
        if status != self.constants["CLF_SUCCESS"]:
            frame = self.structs["clf_frame"].from_address(self.frame.value)
            error = self.structs["clf_error"].from_address(frame.error)
            raise Failure(status, self.decode({"kind": "text"}, error.message))

    def stored(self, kind: Json) -> Any:
        """Returns the ctypes type of the "out" form."""
        match kind["kind"]:
            case "number" | "enumeration":
                return PRIMITIVES[kind["primitive"]]
            case "boolean" | "version":
                return ctypes.c_uint32
            case "record":
                return self.structs[self.records[kind["name"]]["flat_struct"]]
            case "text" | "bytes" | "list" | "properties":
                return self.structs["clf_span"]
        return ctypes.c_uint64

    def encode(self, kind: Json, value: Any) -> list[Any]:
        """Returns the flat arguments of the "in" form, where None is a value that is left out."""
        match kind["kind"]:
            case "extent" if value is None:
                return [self.constants["CLF_WHOLE"]]
            case "text" | "bytes" | "list" | "properties" if value is None:
                return [None, 0]
            case "record" if value is None:
                return [None]
            case _ if value is None:
                return [0]
            case "object":
                return [value.id]
            case "text" | "bytes":
                data = value.encode() if isinstance(value, str) else value
                return [data, len(data)]
            case "list":
                items = [self.encode(kind["element"], item)[0] for item in value]
                return [(self.stored(kind["element"]) * len(items))(*items), len(items)]
            case "record":
                return [ctypes.byref(self.stored(kind)(**value))]
            case "host_memory":
                size = memoryview(value).nbytes
                token = [0] if kind.get("held") else []
                return [(ctypes.c_char * size).from_buffer(value), size, *token]
        return [value]

    def decode(self, kind: Json, value: Any) -> Any:
        match kind["kind"]:
            case "boolean":
                return bool(value)
            case "version":
                return (value >> 22, (value >> 12) & 0x3FF, value & 0xFFF)
            case "object" if value == 0:
                return None
            case "object":
                made = self.classes_by_kind[value >> self.constants["CLF_ID_KIND_SHIFT"]]()
                made.id = value
                return made
            case "text" if isinstance(value, bytes):
                return value.decode()
            case "text" | "bytes":
                data = ctypes.string_at(value.data, value.count)
                return data.decode() if kind["kind"] == "text" else data
            case "list":
                items = (self.stored(kind["element"]) * value.count).from_address(value.data or 0)
                return [self.decode(kind["element"], item) for item in items]
            case "record":
                return {
                    field["name"]: self.decode(field["type"], getattr(value, field["name"]))
                    for field in self.records[kind["name"]]["fields"]
                }
        return value

    def launch(self, kernel: Any, queue: Any, size: int, *arguments: Any) -> None:
        """Enqueues a 1D launch. A binding writes this by hand, from the flat layer's constants."""
        codes, values = [], b""
        for argument in arguments:
            if isinstance(argument, float):
                code, value = "CLF_ARG_REAL", struct.pack("d", argument)
            elif isinstance(argument, int):
                code, value = "CLF_ARG_INTEGER", struct.pack("q", argument)
            else:
                code, value = "CLF_ARG_OBJECT", struct.pack("Q", argument.id)
            codes.append(self.constants[code])
            values += value
        types = (ctypes.c_uint32 * len(codes))(*codes)
        launch = self.structs["clf_launch"](
            kernel=kernel.id,
            queue=queue.id,
            shape=1,
            argument_count=len(codes),
            argument_types=ctypes.addressof(types),
            global_size=(size, 1, 1),
        )
        self.call("clf_kernel_launch", bytes(launch) + values)

    def close(self, *objects: Any) -> None:
        for each in objects:
            self.library.clf_object_close(each.id)
