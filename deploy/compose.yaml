# On the coordinator's host:  REACHSIM_PASSWORD=… docker compose up server
# On any other:               REACHSIM_CONNECT=HOST:7462 REACHSIM_WORKER_KEY="$(cat north.key)" docker compose up worker
# For such workers the server needs compose.workers.yaml too.
x-reachsim: &reachsim
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped

services:
  server:
    <<: *reachsim
    ports: ["7460:7460", "7461:7461"]
    environment: {REACHSIM_PASSWORD_FILE: /run/secrets/password}
    secrets: [password]
    volumes: ["games:/var/lib/reachsim", "./server.yaml:/etc/reachsim/server.yaml:ro"]
    ulimits: {nofile: 16384}  # enough for the largest --max-connections
    stop_grace_period: 2m

  worker:
    <<: *reachsim
    profiles: [worker]
    command: [worker, --key, /run/secrets/key, --patience, "0", --log-format, json]
    environment: [REACHSIM_CONNECT]
    secrets: [key]
    healthcheck: {disable: true}

volumes:
  games:

# From variables, because a secret from a file keeps its owner and mode, and the image's user could not read it.
secrets:
  password: {environment: REACHSIM_PASSWORD}
  key: {environment: REACHSIM_WORKER_KEY}
