#!/usr/bin/env bash
# Behind `make fuzz`. What it learns, and any input that fails, stays in build/fuzz.
# Usage: fuzz.sh SECONDS [READER]...
set -euo pipefail
cd "$(dirname "$0")/../build/fuzz"
seconds=$1
shift
(($# > 0)) || set -- case airfoil svg stl obj ply gltf height csv yaml wtg bts

# Reading a case samples its formulas, so long runs and wind's large meshes would slow the fuzzer.
mkdir -p corpus/case
for example in ../../examples/*.toml ../../tests/support/moving.toml; do
  grep -q '"wind"' "$example" ||
    sed -E 's/^(end|steps) = .*/steps = 20/' "$example" >"corpus/case/${example##*/}"
done

for reader in "$@"; do
  mkdir -p "corpus/$reader"
  cp ../../tests/fuzz/seeds/"$reader"/* "corpus/$reader"
  WAKELINE_FUZZ=$reader tests/fuzz/fuzz_readers "corpus/$reader" -max_total_time="$seconds" \
    -max_len=4096 -timeout=60 -artifact_prefix="$reader-" -print_final_stats=1
done
