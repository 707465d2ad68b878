"""What players' characters perceive and remember. This is the information boundary for clients."""
