"""The gateway process: it owns the clients' sockets and limits, so that nothing a client does can hold up a tick."""
