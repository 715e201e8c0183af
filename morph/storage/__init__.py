"""The file: header, sections, checksums, mapping and atomic writes."""
