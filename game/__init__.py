"""The shipped game: a folder for each feature, and the shipped packs in `packs/`."""
