"""The job of bringing residents and terrain into being, or back from the store."""
