"""Extracts the messages from the source, and finds code that would defeat their translation."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir

SOURCE = Path(__file__).resolve().parent.parent / "desktop" / "pipkeeper"
# Each function that marks a message, with the arguments that are its context and its texts.
KEYWORDS: dict[str, tuple[int | tuple[int, str], ...]] = {
    "_": (1,),
    "N_": (1,),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
    "in_every_language": ((1, "c"), 2),
}
_TRANSLATING = {"_", "ngettext", "pgettext", "npgettext"}
_WORDS = re.compile(r"^&?[A-Z][a-z&]+|[a-z]{2}[,.:]? [a-z]{2}")
_FUNCTIONS = (ast.FunctionDef, ast.Lambda)


def extract_messages() -> Catalog:
    """Return every message in the source, with its files and its notes for translators."""
    template = Catalog(project="Pipkeeper")
    for file, _line, text, comments, context in extract_from_dir(
        SOURCE,
        keywords=KEYWORDS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    ):
        # Without line numbers, so that an edit to the code seldom changes the catalogues.
        place = (Path(file).as_posix(), 0)
        message = template.add(text, None, [place], auto_comments=comments, context=context)
        message.flags.discard("python-format")
    return template


def slots_of(text: str) -> set[str]:
    """Return the names of a message's slots. Raise ValueError if its braces are not in pairs."""
    return {
        name + (f":{spec}" if spec else "")
        for _text, name, spec, _conversion in Formatter().parse(text)
        if name is not None
    }


def source_faults(source: str) -> Iterator[tuple[int, str]]:
    """Yield the line and the description of each thing in a module that defeats translation."""
    tree = ast.parse(source)
    for call in _calls_on_loading(tree):
        if _name_of(call) in _TRANSLATING:
            yield call.lineno, "This is translated while the module loads."
    imports_underscore = any(
        isinstance(node, ast.alias) and node.name == "_" for node in ast.walk(tree)
    )
    for node in ast.walk(tree):
        match node:
            case ast.Name(id="_", ctx=ast.Store()) | ast.arg(arg="_") if imports_underscore:
                yield node.lineno, "The name _ is bound here, and hides the function."
            case ast.FormattedValue() if any(map(_texts_of, ast.walk(node))):
                yield node.lineno, "A message inside an f-string is not extracted."
            case ast.Call(func=ast.Attribute(value=message, attr="format")) if _texts_of(message):
                slots = set().union(*map(slots_of, _texts_of(message)))
                given = {keyword.arg for keyword in node.keywords}
                if None not in given and (node.args or given != slots):
                    yield node.lineno, f"The slots {sorted(slots)} are not the ones filled."


def unmarked_words(source: str) -> Iterator[tuple[int, str]]:
    """Yield each literal that looks like words for people and is not marked. Some are harmless."""
    waiting: list[ast.AST] = [ast.parse(source)]
    while waiting:
        match node := waiting.pop():
            case ast.Expr(value=ast.Constant()) | ast.Assert():
                pass
            case ast.Call() if _name_of(node) in {*KEYWORDS, "compile", "ValueError", "TypeVar"}:
                pass
            case ast.Constant(value=str(text)) if _WORDS.search(text):
                yield node.lineno, f"Not marked: {text[:70]!r}"
            case _:
                waiting.extend(reversed(list(ast.iter_child_nodes(node))))


def _name_of(call: ast.Call) -> str:
    return call.func.id if isinstance(call.func, ast.Name) else ""


def _texts_of(node: ast.AST) -> list[str]:
    """Return the literal texts of a call that marks a message, and none for any other node."""
    if not isinstance(node, ast.Call):
        return []
    positions = [place for place in KEYWORDS.get(_name_of(node), ()) if isinstance(place, int)]
    arguments = [node.args[position - 1] for position in positions]
    return [str(argument.value) for argument in arguments if isinstance(argument, ast.Constant)]


def _calls_on_loading(node: ast.AST) -> Iterator[ast.Call]:
    """Yield the calls that are made when a module is imported."""
    if isinstance(node, ast.Call):
        yield node
    children = [node.args] if isinstance(node, _FUNCTIONS) else ast.iter_child_nodes(node)
    for child in children:
        yield from _calls_on_loading(child)
