"""Names from earlier releases that still work."""
