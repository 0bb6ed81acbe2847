"""What a model's JSON Schema says of each field: what it takes, and what it is called."""

from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

Schema = dict[str, Any]
Path = tuple[int | str, ...]


class _GivenTitlesOnly(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


@cache
def schema_of(model: type[BaseModel]) -> Schema:
    return model.model_json_schema(schema_generator=_GivenTitlesOnly)


def find(root: Schema, path: Path) -> Schema:
    """The part of a schema at a path, or an empty one."""
    node = _resolve(root, root) | {"title": None}
    for part in path:
        node = child(root, node, part)
    return node


def child(root: Schema, node: Schema, part: int | str) -> Schema:
    if isinstance(part, str):
        others = (*node.get("patternProperties", {}).values(), node.get("additionalProperties"))
        any_key = others[0] if isinstance(others[0], dict) else {}
        return _resolve(root, node.get("properties", {}).get(part, any_key))
    fixed = node.get("prefixItems", ())
    return _resolve(root, fixed[part] if part < len(fixed) else node.get("items", {}))


def _resolve(root: Schema, node: Schema) -> Schema:
    options = [option for option in node.get("anyOf", ()) if option.get("type") != "null"]
    if len(options) == 1:
        node = {**node, **options[0], "anyOf": ()}
    if "$ref" in node:
        # A definition's own title is the name of its class.
        node = {**root["$defs"][node["$ref"].rpartition("/")[2]], "title": None, **node}
    return node


def keywords(node: Schema) -> list[str]:
    """The words that a field takes."""
    options = (node, *node.get("anyOf", ()))
    return [word for option in options for word in option.get("enum", ()) if isinstance(word, str)]


def allowed(node: Schema) -> str:
    """Such as "a whole number from 0 up to 100"."""
    if "const" in node:
        return repr(node["const"])
    if "enum" in node:
        return "one of " + ", ".join(map(str, node["enum"]))
    match node.get("type"):
        case "integer" | "number" as kind:
            # Pydantic keeps its own names for bounds that follow a validator.
            low, high = node.get("minimum", node.get("ge")), node.get("maximum", node.get("le"))
            above = node.get("exclusiveMinimum", node.get("gt"))
            noun = "a whole number" if kind == "integer" else "a number"
            return noun + (f" above {above}" if above is not None else "") + _span(low, high)
        case "boolean":
            return "true or false"
        case "string":
            span = _span(node.get("minLength"), node.get("maxLength"))
            return f"text of length{span}" if span else "text"
        case "array":
            span = _span(node.get("minItems"), node.get("maxItems"))
            return f"a list of length{span}" if span else "a list"
        case "object" if "properties" in node:
            return "a table with the keys " + ", ".join(node["properties"])
    return ", or ".join(filter(None, map(allowed, node.get("anyOf", ()))))


def _span(low: float | None, high: float | None) -> str:
    if low is not None and low == high:
        return f" {low}"
    return (f" from {low}" if low is not None else "") + (
        f" up to {high}" if high is not None else ""
    )
