"""Making the tables and models in dicts/."""
