"""The public Matcher, its terms and its results."""
