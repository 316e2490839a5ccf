"""HTML and pictures. Nothing here is imported until something is shown."""
