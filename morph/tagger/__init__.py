"""Which readings a word has, known or guessed, and which of them it has here."""
