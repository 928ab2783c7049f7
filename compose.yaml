# The API and workers on PostgreSQL and Redis, with their files in a shared volume. See docs/deployment.md.
name: verbsense

x-verbsense: &verbsense
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - files:/data
    - /tmp # Not a tmpfs, since uploads pass through it.
  environment:
    VERBSENSE_API_KEY: ${VERBSENSE_API_KEY:?Set VERBSENSE_API_KEY to a long random string}
    VERBSENSE_READ_KEY: ${VERBSENSE_READ_KEY:-}
    VERBSENSE_BROKER_URL: redis://redis:6379/0
    VERBSENSE_DATABASE_URL: postgresql://verbsense@postgres:5432/verbsense
    VERBSENSE_STORAGE_URL: /data/files
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random string}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  migrate:
    <<: *verbsense
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  api:
    <<: *verbsense
    command: [api, --host, 0.0.0.0, --port, "8000"]
    ports: ["${VERBSENSE_PUBLISH:-127.0.0.1:8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 5s
      start_period: 60s

  worker:
    <<: *verbsense
    command: [worker]

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: verbsense
      POSTGRES_PASSWORD: *password
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, verbsense]
      interval: 5s
      retries: 12

  # It keeps nothing: the jobs are in the database.
  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  files:
