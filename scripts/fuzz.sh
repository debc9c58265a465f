#!/usr/bin/env bash
# Behind `make fuzz`. What it learns, and any input that fails, stays in build/fuzz.
# Usage: fuzz.sh SECONDS [READER]...
set -euo pipefail
cd "$(dirname "$0")/../build/fuzz"
seconds=$1
shift
(($# > 0)) || set -- case airfoil svg height csv

for reader in "$@"; do
  mkdir -p "corpus/$reader"
  if [[ $reader == case ]]; then
    cp ../../examples/*.toml ../../tests/support/moving.toml corpus/case
  else
    cp ../../tests/fuzz/seeds/"$reader"/* "corpus/$reader"
  fi
  WAKELINE_FUZZ=$reader tests/fuzz/fuzz_readers "corpus/$reader" -max_total_time="$seconds" \
    -max_len=4096 -timeout=60 -artifact_prefix="$reader-" -print_final_stats=1
done
