"""The numeric keypad, in a browser."""

KEYPAD = {
    **{str(digit): f"Numpad{digit}" for digit in range(10)},
    "⏎": "NumpadEnter",
    "+": "NumpadAdd",
    "-": "NumpadSubtract",
    "*": "NumpadMultiply",
    "/": "NumpadDivide",
    ",": "NumpadDecimal",
}


def keypad(page, keys):
    for key in keys:
        page.keyboard.press(KEYPAD[key])
