"""Delivering a tick's letters."""
