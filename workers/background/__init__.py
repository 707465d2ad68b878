"""The job of stepping Background characters."""
