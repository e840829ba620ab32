# Both use the host's network. The console then stays on loopback, the only place from which it believes a
# proxy about a visitor's address, and either container can restart without the other.
services:
  wolfclerk:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [run, /var/lib/wolfclerk, --port, "8077", --url, "https://${WOLFCLERK_DOMAIN:?set it in deploy/.env}"]
    env_file: .env
    network_mode: host
    restart: unless-stopped
    volumes:
      - games:/var/lib/wolfclerk
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &logging
      driver: local # which rotates its files

  proxy:
    image: caddy:2
    environment:
      WOLFCLERK_DOMAIN: ${WOLFCLERK_DOMAIN}
    network_mode: host
    restart: unless-stopped
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    logging: *logging

volumes:
  games:
    name: wolfclerk-games
  certificates:
    name: wolfclerk-certificates
