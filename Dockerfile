FROM python:3.11-slim-bookworm

# pg_dump takes the backups. Debian 12's is for PostgreSQL 15, as in docker-compose.yml.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir -c /source/pins.txt "/source[discord,postgres]" \
    && useradd --create-home margrave \
    && install -d -o margrave /data

USER margrave
ENV XDG_DATA_HOME=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["margrave"]
CMD ["serve", "--host", "0.0.0.0"]
