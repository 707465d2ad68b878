"""The job of stepping Active characters."""
