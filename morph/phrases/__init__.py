"""The structure of a phrase, and putting one into another form."""
