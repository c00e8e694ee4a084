"""Wild Race."""
