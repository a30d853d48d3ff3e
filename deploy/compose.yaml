# docker compose -f deploy/compose.yaml up -d
# docker compose -f deploy/compose.yaml exec almanac almanacctl invite --address HOST
services:
  almanac:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    ports:
      - "7700:7700"
      - "7702:7702"
    volumes:
      - world:/data/almanac
    restart: unless-stopped
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile: 65536

volumes:
  world:
