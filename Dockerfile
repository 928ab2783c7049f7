FROM python:3.11-slim-bookworm AS build

ARG LANGUAGES="zh"
ARG VERBSENSE_PIPELINES=""
ENV VERBSENSE_CACHE_DIR=/opt/verbsense/cache \
    PATH=/opt/verbsense/venv/bin:$PATH

WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY core core
COPY service service
COPY workers workers
RUN python -m venv /opt/verbsense/venv \
    && pip install --no-cache-dir --constraint constraints.txt "/source[zh,postgres,s3]"

WORKDIR /opt/verbsense
COPY deploy/entrypoint.sh entrypoint.sh
RUN mkdir kernels \
    && set -- \
    && for language in $LANGUAGES; do set -- "$@" --language "$language"; done \
    && NUMBA_CACHE_DIR=/opt/verbsense/kernels ./entrypoint.sh prepare "$@" \
    && chmod -R a+rX .


FROM python:3.11-slim-bookworm

ARG VERBSENSE_PIPELINES=""
ENV VERBSENSE_CACHE_DIR=/opt/verbsense/cache \
    VERBSENSE_DATA_DIR=/data \
    VERBSENSE_PIPELINES=$VERBSENSE_PIPELINES \
    PATH=/opt/verbsense/venv/bin:$PATH

COPY --from=build /opt/verbsense /opt/verbsense
RUN useradd --uid 10001 --user-group --home-dir /tmp --no-create-home verbsense \
    && install -d -o verbsense -g verbsense /data

USER 10001:10001
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["/opt/verbsense/entrypoint.sh"]
CMD ["serve", "--host", "0.0.0.0"]
