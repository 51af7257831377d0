"""The built-in stages, from content determination to referring expressions."""
