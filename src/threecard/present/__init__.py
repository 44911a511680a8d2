"""Words, tables, charts and JSON, written once for the terminal, the pages and the reports."""
