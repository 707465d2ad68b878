"""Who is Active, who is in Background, and who is frozen."""
