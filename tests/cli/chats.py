"""Replies as chat messages, each with its score for an impossible case. The program and Python must agree."""

RIGHT = "<answer>\nImpossible\n</answer>"
WRONG = "I give up."


def said(content, role="assistant", **more):
    return {"role": role, "content": content, **more}


def text(words, kind="text"):
    return {"type": kind, "text": words}


CHATS = [
    ([said(RIGHT)], 1),
    (said(RIGHT), 1),
    ({"content": RIGHT}, 1),
    ([{"role": None, "content": RIGHT}], 1),
    ([said(RIGHT, " Assistant", channel="")], 1),
    ([said(RIGHT, "user")], 0),
    (said(RIGHT, "system"), 0),
    ([said(WRONG, "user"), said(RIGHT), said(WRONG, "tool")], 1),
    ([said(RIGHT), said("Sure?", "user"), said(WRONG)], 0),
    ([said(RIGHT), said(None)], 0),
    ([said(RIGHT, reasoning_content="<answer>c</answer>")], 1),
    ([said(WRONG, reasoning_content=RIGHT)], 0),
    ({"reasoning_content": RIGHT}, 0),
    ([said(RIGHT, channel="analysis")], 0),
    ([said(WRONG, channel="analysis"), said(RIGHT, channel="final")], 1),
    ([said([text("<answer>Imposs"), {"type": "image"}, text("ible</answer>", "output_text")])], 1),
    ([said([{"type": "thinking", "thinking": RIGHT}, text(RIGHT, "reasoning"), text(WRONG)])], 0),
    ([text(RIGHT)], 1),
    ([said([])], 0),
    ([said("<think>" + RIGHT)], 0),
    ([], 0),
]
