"""The pack: its schema, its loader and the shipped one."""
