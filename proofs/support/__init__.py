"""What the checks of several theorems share."""
