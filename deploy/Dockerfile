# Build from the repository's root: docker build -f deploy/Dockerfile -t almanac .
FROM debian:12-slim AS build
COPY . /source
# This image has no Emscripten, so it has no browser game.
RUN /source/scripts/package --no-browser-game

FROM debian:12-slim
COPY --from=build /source/build/almanac_*.deb /tmp/
RUN apt-get update \
 && apt-get install -y --no-install-recommends /tmp/almanac_*.deb \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
 && install -d -o 7700 -g 7700 -m 0700 /data/almanac
USER 7700:7700
ENV XDG_DATA_HOME=/data
VOLUME /data/almanac
EXPOSE 7700 7702
HEALTHCHECK CMD almanacctl --json status | grep -q '"store_error":""'
ENTRYPOINT ["almanac-server"]
CMD ["--new-world", "homestead", "--tls", "--listen", "0.0.0.0:7700", "--http-listen", "0.0.0.0:7702"]
