"""What Jupyter Book needs from us: the extension, staged chapters and the search index."""
