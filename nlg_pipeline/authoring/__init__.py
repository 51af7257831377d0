"""Turns a domain's files into checked, compiled rules."""
