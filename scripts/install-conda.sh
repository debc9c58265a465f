#!/usr/bin/env bash
# Installs packages of conda-forge in a folder of their own.
# Usage: install-conda.sh FOLDER PACKAGE...
set -euo pipefail

for manager in micromamba mamba conda; do
  if command -v "$manager" >/dev/null; then
    exec "$manager" create --yes --quiet --prefix "$(realpath -m "$1")" \
      --override-channels --channel conda-forge "${@:2}"
  fi
done
echo "conda-forge provides ${*:2}: install micromamba, mamba or conda first." >&2
exit 1
