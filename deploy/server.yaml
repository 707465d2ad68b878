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
# tls_cert: chain.pem
# tls_key: key.pem
# listen_workers: 0.0.0.0:7462
# keys: keys
