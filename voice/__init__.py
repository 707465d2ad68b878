"""A language model that understands what a player types, and words the answer. Nothing here touches the world."""
