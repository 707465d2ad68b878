"""The client wire: messages, framing and limits. It imports nothing of the simulation."""
