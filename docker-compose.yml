# PostgreSQL, the API and a worker. docs/hosting.md says how to set the two secrets.

x-margrave: &margrave
  build: .
  restart: unless-stopped
  environment:
    MARGRAVE_DATABASE_URL: postgresql://margrave@database/margrave
    # Outside the address, so that a password may hold any character.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    MARGRAVE_HOST_TOKEN: ${MARGRAVE_HOST_TOKEN:?Set MARGRAVE_HOST_TOKEN in .env}
    MARGRAVE_PUBLIC_URL: ${MARGRAVE_PUBLIC_URL:-}
    MARGRAVE_WEBHOOK_ORIGINS: ${MARGRAVE_WEBHOOK_ORIGINS:-}
    # The API runs the bot, and the worker posts its messages.
    MARGRAVE_DISCORD_TOKEN: ${MARGRAVE_DISCORD_TOKEN:-}
    MARGRAVE_DISCORD_API: ${MARGRAVE_DISCORD_API:-}
    MARGRAVE_DISCORD_GATEWAY: ${MARGRAVE_DISCORD_GATEWAY:-}
    # The worker takes them, into a volume apart from the database's.
    MARGRAVE_DAILY_BACKUPS: ${MARGRAVE_DAILY_BACKUPS:-14}
    MARGRAVE_BACKUP_FOLDER: /data/margrave/backups
    # A proxy's requests arrive from Docker's gateway, whose address varies. The port below is published
    # only on 127.0.0.1, so no other machine can send these headers.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-*}
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: margrave
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=margrave"]
      interval: 2s
      retries: 30

  api:
    <<: *margrave
    command: ["serve", "--host", "0.0.0.0", "--no-scheduler"]
    ports:
      - "127.0.0.1:8000:8000"

  worker:
    <<: *margrave
    command: ["worker"]

volumes:
  data:
  database:
