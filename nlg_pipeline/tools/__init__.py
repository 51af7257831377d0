"""The author's tools: scaffold a domain, check it, test it and compare two versions."""
