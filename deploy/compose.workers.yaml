# Lets in workers on other hosts. After `reachsim keys keys north` in this folder:
# REACHSIM_COORDINATOR_KEY="$(cat keys/coordinator.key)" docker compose -f compose.yaml -f compose.workers.yaml up server
services:
  server:
    ports: ["7462:7462"]
    environment: {REACHSIM_LISTEN_WORKERS: "0.0.0.0:7462", REACHSIM_KEYS: /run/secrets}
    secrets: [coordinator.key]
    volumes: ["./keys/allowed:/run/secrets/allowed:ro"]

secrets:
  coordinator.key: {environment: REACHSIM_COORDINATOR_KEY}
