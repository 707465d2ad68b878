"""The subcommands. What several of them share is in the folder above."""
