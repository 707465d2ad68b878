# REACHSIM_PASSWORD=… docker compose up server      on the coordinator's host
# REACHSIM_CONNECT=… docker compose up worker       on any other, with its worker.key beside this file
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

secrets:
  password: {environment: REACHSIM_PASSWORD}
  key: {file: worker.key}
