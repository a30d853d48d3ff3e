# Adds NATS and a relay on port 7710 that anyone may watch through:
# docker compose -f deploy/compose.yaml -f deploy/compose.relays.yaml up -d
services:
  almanac:
    environment:
      ALMANAC_NATS: nats://nats:4222

  nats:
    image: nats:2.9
    restart: unless-stopped
    read_only: true
    cap_drop:
      - ALL

  relay:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    entrypoint: ["almanac-relay", "--data", "/data/almanac"]
    command: ["--tls", "--open", "--listen", "0.0.0.0:7710"]
    environment:
      ALMANAC_NATS: nats://nats:4222
    ports:
      - "7710:7710"
    volumes:
      - relay:/data/almanac
    healthcheck:
      disable: true
    restart: unless-stopped
    read_only: true
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile: 65536

volumes:
  relay:
