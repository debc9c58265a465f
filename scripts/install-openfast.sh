#!/usr/bin/env bash
# Installs conda-forge's OpenFAST in a folder of its own.
# Usage: install-openfast.sh FOLDER VERSION
set -euo pipefail

for manager in micromamba mamba conda; do
  if command -v "$manager" >/dev/null; then
    exec "$manager" create --yes --quiet --prefix "$(realpath -m "$1")" \
      --override-channels --channel conda-forge "openfast=$2"
  fi
done
echo "OpenFAST comes from conda-forge: install micromamba, mamba or conda first." >&2
exit 1
