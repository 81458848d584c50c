# POSTGRES_PASSWORD=... docker compose --file deploy/compose.yaml up --build --scale worker=2
name: racecraft

x-racecraft: &racecraft
  build:
    context: ..
    dockerfile: deploy/Containerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  # Python controllers race under Docker's own profiles. Entries that are programs need user
  # namespaces, and so also seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.
  security_opt: [no-new-privileges]
  environment:
    DATABASE_URL: postgresql://racecraft:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/racecraft
    REDIS_URL: redis://redis
    RACECRAFT_FILES: /files
    RACECRAFT_PUBLIC_URL: ${RACECRAFT_PUBLIC_URL:-http://localhost:8000}
    # A proxy on the host arrives from the network's gateway.
    FORWARDED_ALLOW_IPS: 172.30.77.1
  volumes: [files:/files]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *racecraft
    command: [web, --processes, "2"]
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *racecraft
    command: [worker]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: racecraft
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that must last.
    command: [redis-server, --save, "", --maxmemory, 512mb, --maxmemory-policy, volatile-ttl]

networks:
  default:
    ipam:
      config: [{subnet: 172.30.77.0/24, gateway: 172.30.77.1}]

volumes:
  database:
  files:
