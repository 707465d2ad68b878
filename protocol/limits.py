"""The protocol's number, and its limits. docs/protocol.md states each."""

PROTOCOL = 1

SERVER_FRAME_BYTES = 65_000  # with the length prefix
CLIENT_FRAME_BYTES = 16_384
NESTING = 8

HELLO_SECONDS = 5
MESSAGES_PER_SECOND, MESSAGE_BURST = 100, 200
HOST_MESSAGES_PER_SECOND = 5000
LEVEL_BYTES = 8 << 20
DISCARDS_PER_SECOND, DISCARD_BURST = 10, 500  # of messages over the rate, before the sender is dropped
UNREAD_SECONDS, UNREAD_BYTES = 10, 8 << 20
GUESSES_PER_SECOND, GUESS_BURST = 4, 10  # wrong ones, from one address at one secret
UNGUESSABLE_LENGTH = 32  # a secret this long never waits behind wrong guesses
CONNECTIONS = 256
OPERATOR_PLACES, STRANGER_PLACES = 8, 256  # beyond those: for operators, and for sockets that have not said hello
CHARACTERS = 1000
