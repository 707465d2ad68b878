# For `reachsim serve --config`. Each key is one of its options; paths count from this file's folder.
host: 0.0.0.0
port: 7460
http_port: 7461
tps: 10
game: /var/lib/reachsim/town  # made on the first start, and resumed after that
saves_dir: /var/lib/reachsim
log_format: json

active: 200
min_active: 40  # under overload, the budget may shrink this far
background: 2000
workers: 2

# pack: pack
# For TLS, or for workers on other hosts, add the drop-in or the Compose file of that name: a service cannot read keys
# that are private to another user, so they have to be handed to it.
