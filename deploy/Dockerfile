# From the repository's root: docker build -f deploy/Dockerfile -t reachsim .
FROM python:3.11-slim

# Kernels for a generic CPU run on whichever host the image lands on.
ENV NUMBA_CPU_NAME=generic REACHSIM_CACHE=/var/cache/reachsim
RUN --mount=target=/source,rw pip install --no-cache-dir /source \
    && useradd --uid 10001 --create-home reachsim \
    && install -d -o reachsim /var/lib/reachsim /var/cache/reachsim
USER 10001
RUN python -c "from reachsim.client import LocalServer; LocalServer('--saved', 0, '--saves-dir', '/tmp/warm').close()" \
    && rm -r /tmp/warm

COPY deploy/server.yaml /etc/reachsim/server.yaml
ENV REACHSIM_CONFIG=/etc/reachsim/server.yaml REACHSIM_READY_FILE=/tmp/ready.json
# `reachsim admin` goes by this socket, so it works whatever the address, the ports and the certificate are.
ENV REACHSIM_SOCKET=/tmp/reachsim.sock
VOLUME /var/lib/reachsim
EXPOSE 7460 7461 7462
HEALTHCHECK --start-period=5m CMD ["reachsim", "admin", "ping"]
ENTRYPOINT ["reachsim"]
CMD ["serve"]
