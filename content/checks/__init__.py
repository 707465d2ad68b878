"""What the schema cannot see, such as names that refer to nothing."""
