# TLS on both ports:
# REACHSIM_TLS_PEM="$(cat chain.pem key.pem)" docker compose -f compose.yaml -f compose.tls.yaml up server
services:
  server:
    environment: {REACHSIM_TLS_CERT: /run/secrets/tls.pem}
    secrets: [tls.pem]

secrets:
  tls.pem: {environment: REACHSIM_TLS_PEM}
