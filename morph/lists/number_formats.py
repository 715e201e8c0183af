"""Numbers and dates as a spreadsheet shows them under a cell's format."""

import re
from datetime import date
from decimal import ROUND_HALF_UP, Decimal, localcontext

# The formats that XLSX knows by number and that change how a value reads.
BUILT_IN = {"1": "0", "2": "0.00", "9": "0%", "10": "0.00%"}


def shown_number(value: float, number_format: str) -> str:
    # Excel keeps 15 digits, which hides the noise of binary fractions.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    padded = re.fullmatch(r"(0+)(?:\.(0+))?(%?)", number_format)
    if padded:
        whole, fraction, percent = padded.groups("")
        width = len(whole) + (len(fraction) + 1 if fraction else 0)
        with localcontext(rounding=ROUND_HALF_UP):
            return f"{number * (100 if percent else 1):0{width}.{len(fraction)}f}{percent}"
    # A code with separators, such as 00\.00\.00 or 000-000.
    if re.fullmatch(r'(0|\\[^0]|"[^0"]*"|[- ])+', number_format) and value == int(value) >= 0:
        first, *rest = re.sub(r'["\\]', "", number_format).split("0")
        digits = str(int(value)).zfill(len(rest))
        extra = len(digits) - len(rest)
        return first + digits[:extra] + "".join(map(str.__add__, digits[extra:], rest))
    return f"{number:f}"


def shown_date(value: date, number_format: str) -> str:
    layout = number_format.lower().removesuffix(";@").replace("\\", "")
    # mm-dd-yy stands for the system's short date.
    if layout == "mm-dd-yy" or not re.fullmatch(r"((dd?|mm?|yy|yyyy)([./-]|$))+", layout):
        layout = "dd.mm.yyyy"
    parts = {"d": value.day, "m": value.month, "y": value.year}

    def digits(field: re.Match[str]) -> str:
        size = len(field[0])
        return str(parts[field[0][0]]).zfill(size)[-max(size, 2) :]

    return re.sub(r"d+|m+|y+", digits, layout)
