"""The values that pass between stages, the stage protocols and the errors."""
