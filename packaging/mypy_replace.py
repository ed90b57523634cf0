"""A mypy plugin that checks the fields given to `replace` and the `with_` methods of a campaign.

mypy does this for dataclasses, but not for msgspec's structs.
"""

from collections.abc import Callable

from mypy.expandtype import expand_type_by_instance
from mypy.nodes import ARG_NAMED_OPT, Var
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.subtypes import find_member
from mypy.types import CallableType, FunctionLike, Instance, Type, get_proper_type

_CAMPAIGN = "pipkeeper.rules.campaign.Campaign"


class CheckedFields(Plugin):
    def get_function_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return _of_first_argument if fullname == "msgspec.structs.replace" else None

    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _of_part if fullname.startswith(f"{_CAMPAIGN}.with_") else None


def _of_first_argument(call: FunctionSigContext) -> FunctionLike:
    return _with_fields(call.default_signature, call.api.get_expression_type(call.args[0][0]))


def _of_part(call: MethodSigContext) -> FunctionLike:
    signature = call.default_signature
    if not isinstance(call.type, Instance) or not signature.name:
        return signature
    sheet, table, _ = call.type.args
    finder = get_proper_type(find_member("character", call.type, call.type))
    character = finder.ret_type if isinstance(finder, CallableType) else None
    parts = {"with_sheet": sheet, "with_table": table, "with_character": character}
    part = parts.get(signature.name.split()[0])
    return _with_fields(signature, part) if part else signature


def _with_fields(signature: CallableType, changed: Type) -> CallableType:
    """The signature with the struct's fields in place of its `**changes`."""
    struct = get_proper_type(changed)
    if not isinstance(struct, Instance) or "dataclass" not in struct.type.metadata:
        return signature
    fields = {}
    for field in struct.type.metadata["dataclass"]["attributes"]:
        symbol = struct.type.get(field["name"])
        if symbol and isinstance(symbol.node, Var) and symbol.node.type:
            fields[field["name"]] = expand_type_by_instance(symbol.node.type, struct)
    return signature.copy_modified(
        arg_names=[*[None] * (len(signature.arg_names) - 1), *fields],
        arg_kinds=[*signature.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
        arg_types=[*signature.arg_types[:-1], *fields.values()],
    )


def plugin(version: str) -> type[Plugin]:
    return CheckedFields
