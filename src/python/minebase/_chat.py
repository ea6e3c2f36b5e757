"""The text of a reply that may be chat messages. queries/chat.c has the same rules for the program."""

import json
from collections.abc import Mapping
from typing import Any


def plain(value: Any) -> Any:
    """An array or a Series, as a dataframe gives for a list, becomes that list, and a scalar of NumPy a number."""
    return value.tolist() if hasattr(value, "tolist") else value


def _items(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []


def _members(value: object) -> dict[str, Any]:
    """A mapping with its keys in lower case. Of keys that differ only in that, the one in lower case counts."""
    pairs = [(key, item) for key, item in value.items() if isinstance(key, str)] if isinstance(value, Mapping) else []
    return {key.lower(): item for key, item in pairs} | {key: item for key, item in pairs if key.islower()}


def _is_message(members: dict[str, Any]) -> bool:
    return any(key in members for key in ("role", "content", "reasoning_content"))


def _word(value: object) -> str:
    return str(value).strip(" \t").lower()


def _is_absent_or(value: object, word: str) -> bool:
    return value is None or _word(value) in ("", word)


def _content_of(reply: Any) -> Any:
    messages = [item for item in map(_members, _items(reply) or [reply]) if _is_message(item)]
    for message in reversed(messages):
        if _is_absent_or(message.get("role"), "assistant") and _is_absent_or(message.get("channel"), "final"):
            return plain(message.get("content"))
    return None if messages else reply


def _type_of(part: object) -> object:
    return _members(part).get("type")


def text_of(reply: object) -> str | bytes:
    """Of a message or a list of them, the content of the last assistant message. Any other value is its JSON."""
    content = _content_of(plain(reply))
    if content is None or isinstance(content, str | bytes):
        return content or ""
    parts = _items(content)
    if any(_type_of(part) is not None for part in parts):
        texts = (_members(part).get("text") if _word(_type_of(part)) in ("text", "output_text") else part
                 for part in parts)
        return "".join(text for text in texts if isinstance(text, str))
    try:
        return json.dumps(content, ensure_ascii=False, default=_array_as_list)
    except RecursionError:
        return ""


def _array_as_list(value: object) -> object:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a reply is text, chat messages or what JSON can hold, not {type(value).__name__}")
    return value.tolist()
