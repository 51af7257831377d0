"""Mail merge: one letter for each row of a table."""
