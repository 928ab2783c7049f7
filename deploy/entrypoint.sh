#!/bin/sh
# Runs `verbsense` with the kernels that were compiled into the image.
set -eu

# numba keys its cache by the exact CPU. Naming a family lets one build serve every machine in it.
export NUMBA_CPU_FEATURES="" NUMBA_CPU_NAME=x86-64-v3
for feature in avx2 bmi2 f16c fma movbe; do
    grep -qw "$feature" /proc/cpuinfo || NUMBA_CPU_NAME=generic
done

# numba reads a cache only from a folder that it can write to.
if [ -z "${NUMBA_CACHE_DIR:-}" ]; then
    export NUMBA_CACHE_DIR="${TMPDIR:-/tmp}/verbsense-kernels"
    mkdir -p "$NUMBA_CACHE_DIR"
    cp -Ru "$(dirname "$0")/kernels/." "$NUMBA_CACHE_DIR"
fi

exec verbsense "$@"
