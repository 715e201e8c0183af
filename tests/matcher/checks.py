"""Assertions that the matcher's tests share."""

from morph import Matcher


def assert_matches(term, hits, misses):
    matcher = Matcher([term])
    for text in str(term), *hits.split("; "):
        assert matcher.find(text).texts == [text], text
    for text in misses.split("; "):
        assert matcher.find(text) == [], text
