"""Letters between characters, and how they are filed."""
