"""Builds the manual as a site. mkdocs.yml has the settings."""
