"""The state on disk: recording, saving, loading, replaying and upgrading it."""
