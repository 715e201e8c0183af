"""Which form a word takes after a number."""

from __future__ import annotations

from typing import Any

from morph.errors import InputError
from morph.native.markers import ccall
from morph.native.primitives import Size

ONE, FEW, MANY, FRACTION = range(4)


def reduced(number: Any) -> Any:
    """A small number that the same forms follow: 0.5 for a fraction, else one below 200."""
    if type(number) is not int:
        if isinstance(number, str) or not hasattr(number, "__float__"):
            raise TypeError(f"expected a number, got {type(number).__name__}")
        if hasattr(number, "as_tuple") and number.is_finite():
            # A Decimal such as 1E+999999999 would take hours to become an int.
            _, digits, exponent = number.as_tuple()
            point = max(0, len(digits) + min(exponent, 0))
            if any(digits[point:]):
                return 0.5
            digits = (0, 0, *digits[:point], *[0] * min(exponent, 2))
            return int(100 * any(digits[:-2]) + 10 * digits[-2] + digits[-1])
        try:
            whole = int(number)
        except (ValueError, OverflowError):
            raise InputError(f"no word agrees with {number}") from None
        if whole != number:
            return 0.5
        number = whole
    size: int = abs(number)
    return size if size < 100 else 100 + size % 100


@ccall
def category_of(number: Any) -> Size:
    """Of a number that is `reduced`."""
    if type(number) is not int:
        return FRACTION
    ending: Size = number % 100
    if 11 <= ending <= 14 or not 1 <= ending % 10 <= 4:
        return MANY
    return ONE if ending % 10 == 1 else FEW


@ccall
def form_after(
    number: Any, case: str, is_noun: bool, only_plural: bool, animate: bool, feminine: bool
) -> tuple[str, str]:
    """The number and case of a noun or its adjective after a `reduced` number in `case`.
    The last three describe the noun."""
    category = category_of(number)
    if category == ONE:
        return "plur" if only_plural else "sing", case
    if category == FRACTION:
        return "plur" if only_plural else "sing", "gent"
    if case not in ("nomn", "accs"):
        return "plur", case
    if category == MANY or only_plural:
        return "plur", "gent"
    if case == "accs" and animate and number < 5:
        return "plur", "gent"  # вижу двух студентов, but двадцать два студента
    if is_noun:
        return "sing", "gent"
    return "plur", "nomn" if feminine else "gent"


@ccall
def number_in(category: Size, is_large: bool) -> Any:
    """A `reduced` number of a category. One that `is_large` is above 20."""
    if category == FRACTION:
        return 0.5
    return (1 if category == ONE else 2 if category == FEW else 5) + (20 if is_large else 0)
