"""Makes mypy check the field names given to `replace` and a campaign's `with_` methods.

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
    """Gives mypy exact signatures for `replace` and the `with_` methods of a campaign."""

    def get_function_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return _replace_signature if fullname == "msgspec.structs.replace" else None

    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _with_method_signature if fullname.startswith(f"{_CAMPAIGN}.with_") else None


def _replace_signature(call: FunctionSigContext) -> FunctionLike:
    """Return a signature for `replace` that takes only the fields of its first argument."""
    return _signature_with_fields(
        call.default_signature, call.api.get_expression_type(call.args[0][0])
    )


def _with_method_signature(call: MethodSigContext) -> FunctionLike:
    """Return a signature for a `with_` method that takes only the fields of what it changes."""
    signature = call.default_signature
    if not isinstance(call.type, Instance) or not signature.name:
        return signature
    sheet, table, _ = call.type.args
    character_method = get_proper_type(find_member("character", call.type, call.type))
    character = character_method.ret_type if isinstance(character_method, CallableType) else None
    parts = {"with_sheet": sheet, "with_table": table, "with_character": character}
    part = parts.get(signature.name.split()[0])
    return _signature_with_fields(signature, part) if part else signature


def _signature_with_fields(signature: CallableType, changed: Type) -> CallableType:
    """Return the signature with the struct's fields in place of its `**changes`."""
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
    """Return the plugin class. mypy calls this when it loads the plugin."""
    return CheckedFields
