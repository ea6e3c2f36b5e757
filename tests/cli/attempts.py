"""Records and replies, with the verdicts that test_agreement.py wants from every interface."""

ERROR = "error"  # there is no verdict, because the case or the click cannot be read or is not valid

SMALL = {"rows": 2, "cols": 3, "mines": 2, "board": "c.*\n..*"}
CROWDED = {"rows": 9, "cols": 9, "mines": 73, "board": ""}  # won from the corner, but not from the middle
LARGE = {"rows": 40, "cols": 30, "board": ""}  # with 1,198 mines it is impossible, and with 1 or 1,000 it is not

# Each with its fault. A record is a dict, or text if no dict can stand for it.
RECORDS = [
    (SMALL, "none"),
    (SMALL | {"board": " C.*\r\n\r\n..*\n"}, "none"),
    (SMALL | {"board": "c.*\n..x"}, "format"),
    (SMALL | {"board": "c.*"}, "size"),
    (SMALL | {"board": " "}, "size"),
    (SMALL | {"board": "..*\n..*"}, "click"),
    (SMALL | {"board": "c.*\n..."}, "mine_count"),
    (SMALL | {"board": "c*.\n.*."}, "unrevealed"),
    (SMALL | {"board": ""}, "false_impossible"),
    (SMALL | {"board": "impossible"}, "false_impossible"),
    (SMALL | {"mines": 3, "board": ""}, "none"),
    (SMALL | {"mines": 6}, ERROR),

    # The board's key and type
    ({"rows": 2, "cols": 3, "mines": 2, "BOARD": "c.*\n..*"}, "none"),
    ({"rows": 2, "cols": 3, "mines": 3}, "format"),
    (SMALL | {"mines": 3, "board": None}, "format"),
    (SMALL | {"board": ["c.*", "..*"]}, "format"),
    (SMALL | {"Board": "c"}, "format"),
    ('{"rows":1,"cols":3,"mines":1,"board":"c*.","board":"c.*"}', "format"),
    ('{"rows":1,"cols":3,"mines":1,"board":"c*.","bo\\u0061rd":"c.*"}', "format"),
    ('{"rows":1,"cols":3,"mines":0,"mines":1,"board":"c.*"}', "format"),
    ('{"rows":1,"cols":3,"mines":1,"board":"c.*"', "format"),

    # Names
    ({"R": 2, "C": 3, "M": 2, "board": "c.*\n..*"}, "none"),
    ({"width": 3, "Height": 2, " mines\u00a0": 2, "board": "c.*\n..*"}, "none"),
    (SMALL | {"note": "José", "id": 10 ** 30, "loss": float("nan"), "row": 7, "x": {"rows": 1}}, "none"),
    (SMALL | {"width": 9, "R": "x"}, "none"),
    ({"rows": 2, "c": 3, "width": 3, "mines": 2, "board": "c.*\n..*"}, ERROR),
    (SMALL | {"Cols": 3}, ERROR),
    ({"rows": 2, "mines": 2, "board": "c.*\n..*"}, ERROR),

    # Numbers
    *((SMALL | {"cols": three}, "none") for three in (3.0, "3", " 3 ", "+3", "03", "3.0", "3,0", "3e0", "\u00a03")),
    *((SMALL | {"cols": bad}, ERROR) for bad in (3.5, "3x", "0_3", "٣", "0x3", "", None, [3], 2 ** 32 + 3, 1e300)),
    (SMALL | {"mines": True}, ERROR),
    *((LARGE | {"mines": many}, "none") for many in ("1,198", "1 198", "1'198", "1.198e3")),
    (LARGE | {"mines": "1.000"}, ERROR),

    # Clicks
    (CROWDED, "false_impossible"),
    (CROWDED | {"click_row": 1, "click_col": 1}, "false_impossible"),
    *((CROWDED | {row: 5, col: 5}, "none") for row, col in (
        ("click_row", "click_col"), ("Click_Row", "Click_Col"), ("click row", "CLICKCOL"), ("click-row", "clickCol"))),
    (CROWDED | {"click_row": "5.0", "click_col": 5.0}, "none"),
    *((CROWDED | {"click_row": none, "click_col": none}, "false_impossible")
      for none in (None, "", "NA", "null", float("nan"))),
    (SMALL | {"click_row": 2, "click_col": 1}, "click"),
    (CROWDED | {"Click_Row": 5}, ERROR),
    (CROWDED | {"click_row": 5, "click_col": None}, ERROR),
    (CROWDED | {"click_row": 0, "click_col": 0}, ERROR),
    (CROWDED | {"click_row": 10, "click_col": 1}, ERROR),
    (CROWDED | {"click_row": 5, "click_col": 5, "ClickRow": 1}, ERROR),
    *((CROWDED | {"click": pair}, ERROR) for pair in ([5, 5], "5,5", "(5, 5)", "5 5", {"row": 5, "col": 5})),
    (CROWDED | {"CLICK": [5.0, 5.0]}, ERROR),
    *((CROWDED | {"click": own}, "false_impossible") for own in (None, "", 5, 0.25, True, "12:30", [1, 2, 3])),

    # Puzzles
    (SMALL | {"puzzle": "c??\n??*"}, "none"),
    (SMALL | {"puzzle": None}, "none"),
    (SMALL | {"Puzzle": "??c\n???"}, "click"),
    (SMALL | {"PUZZLE": "c?./???"}, "given"),
    (SMALL | {"puzzle": "/c?. // ???/"}, "given"),
    (SMALL | {"puzzle": "c??\n???", "board": ""}, "false_impossible"),
    (SMALL | {"puzzle": "c?.\n???", "board": ""}, "none"),
    *((SMALL | {"puzzle": bad}, ERROR) for bad in ("c?x\n???", "c?\n??", ["c??", "???"])),
    (SMALL | {"puzzle": "??c\n???", "click_row": 1, "click_col": 1}, ERROR),
    (SMALL | {"puzzle": "c??\n???", "Puzzle": "??c\n???"}, ERROR),
]

# A `puzzle` that holds no grid is the user's own. Only scoring, which expects a grid there, refuses it.
OWN_PUZZLES = [(SMALL | {"puzzle": own}, "none") for own in (7, "easy-7", "c", "v1.2.3", "a/b")]

RIGHT = "<answer>\nImpossible\n</answer>"
WRONG = "I give up."


def said(content, role="assistant", **more):
    return {"role": role, "content": content, **more}


def text(words, kind="text"):
    return {"type": kind, "text": words}


# Each with its score for an impossible case.
REPLIES = [
    (RIGHT, 1),
    (WRONG, 0),
    ("", 0),
    (None, 0),
    ([said(RIGHT)], 1),
    (said(RIGHT), 1),
    ({"content": RIGHT}, 1),
    ([{"Role": "assistant", "CONTENT": [{"Type": "text", "Text": RIGHT}]}], 1),
    ([{"Role": "user", "content": RIGHT}], 0),
    ([{"content": RIGHT, "Content": WRONG}], 1),
    ([{"role": None, "content": RIGHT}], 1),
    ([said(RIGHT, " Assistant", channel="")], 1),
    ([said(RIGHT, "assistant\t")], 1),
    *(([said(RIGHT, role)], 0) for role in ("assistant\n", "\u00a0assistant", "\n", 0, ["assistant"])),
    ([said(RIGHT, channel="final\r")], 0),
    ([said([text(RIGHT, "text\n")])], 0),
    ([said([text(RIGHT, " TEXT")])], 1),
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
