FROM node:24-bookworm-slim AS build
WORKDIR /opt/foothold
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN node scripts/prepare.js && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
# Python and Java answers also need the container to allow user namespaces; see deploy/compose.sandbox.yaml.
ARG SANDBOX=false
RUN if [ "$SANDBOX" = true ]; then \
      apt-get update \
      && apt-get install -y --no-install-recommends bubblewrap python3 default-jdk-headless \
      && rm -rf /var/lib/apt/lists/*; \
    fi
WORKDIR /opt/foothold
COPY --from=build /opt/foothold/node_modules node_modules
COPY --from=build /opt/foothold/build build
COPY package.json LICENSE ./
COPY bin bin
COPY locales locales
COPY migrations migrations
COPY sandbox sandbox
RUN chmod -R a+rX package.json bin migrations sandbox && chmod a+x bin/foothold.js \
    && ln -s /opt/foothold/bin/foothold.js /usr/local/bin/foothold \
    && install -d -o node -g node -m 700 /data /backups

# The image has no PostgreSQL of its own: set DATABASE_URL.
ENV HOST=0.0.0.0 PORT=3000 DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
  CMD node -e "fetch('http://127.0.0.1:' + process.env.PORT + '/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"
CMD ["foothold", "serve"]
