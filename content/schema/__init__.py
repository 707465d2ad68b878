"""What a pack may say, as pydantic models."""
