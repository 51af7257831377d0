"""Turns structured records into prose that can be published unread."""
