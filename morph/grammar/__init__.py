"""Tags, grammemes and agreement. Nothing here knows a dictionary."""
