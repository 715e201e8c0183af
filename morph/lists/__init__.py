"""Term lists as people save them: text, CSV, TSV and XLSX. docs/term-lists.md has the rules."""
