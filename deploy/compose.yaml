name: tenfoot
services:
  tenfoot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 40s
volumes:
  data:
