# Copy env.example to .env in this folder and fill it in. See docs/operators/operations.md.
name: foothold

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

services:
  app:
    <<: *service
    build: ..
    init: true
    env_file: .env
    environment:
      PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in .env}
      TRUST_PROXY: "true"
      DATABASE_URL: postgres://foothold:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/foothold
      TURN_URLS: turn:${DOMAIN}:3478?transport=udp,turn:${DOMAIN}:3478?transport=tcp
    volumes:
      - data:/data
      - backups:/backups
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Requests in flight get 10 seconds, and jobs then finish.
    stop_grace_period: 60s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:18
    # Statements and error details quote people's data, so they stay out of the log.
    command: postgres -c jit=off -c log_min_error_statement=panic -c log_error_verbosity=terse -c log_min_messages=fatal
    environment:
      POSTGRES_USER: foothold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql
    shm_size: 256mb
    healthcheck:
      # Over TCP, which the image's first, temporary server does not offer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=foothold]
      interval: 5s
      retries: 24

  caddy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: app:3000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  coturn:
    <<: *service
    image: coturn/coturn:4
    # Docker would start a proxy for each of the relay's 16,384 ports.
    network_mode: host
    command: [-c, /etc/coturn/foothold.conf]
    configs:
      - source: coturn
        target: /etc/coturn/foothold.conf

configs:
  coturn:
    content: |
      realm=${DOMAIN}
      use-auth-secret
      static-auth-secret=${TURN_SECRET:?Set TURN_SECRET in .env}
      ${TURN_EXTERNAL_IP:+external-ip=${TURN_EXTERNAL_IP}}
      log-file=stdout
      pidfile=/tmp/turnserver.pid
      no-cli
      no-tls
      no-dtls
      no-tcp-relay
      no-multicast-peers
      # Callers must not reach private networks through the relay.
      denied-peer-ip=0.0.0.0-0.255.255.255
      denied-peer-ip=10.0.0.0-10.255.255.255
      denied-peer-ip=100.64.0.0-100.127.255.255
      denied-peer-ip=127.0.0.0-127.255.255.255
      denied-peer-ip=169.254.0.0-169.254.255.255
      denied-peer-ip=172.16.0.0-172.31.255.255
      denied-peer-ip=192.168.0.0-192.168.255.255
      denied-peer-ip=::ffff:0.0.0.0-::ffff:255.255.255.255
      denied-peer-ip=fc00::-fdff:ffff:ffff:ffff:ffff:ffff:ffff:ffff
      denied-peer-ip=fe80::-febf:ffff:ffff:ffff:ffff:ffff:ffff:ffff

volumes:
  data:
  backups:
  postgres:
  certificates:
