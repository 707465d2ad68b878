"""What `check` looks for in a pack and its rules."""
