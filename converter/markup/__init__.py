"""HTML, enrichers, plain text and Markdown, as strings. Nothing here knows of documents or games."""
