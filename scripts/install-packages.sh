#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that a task lacks. environment.yml is this list for conda.
# Usage: install-packages.sh build|test|lint|benchmark|sanitize|package|ci
set -euo pipefail

build=(
  cmake fonts-dejavu-core g++ libassimp-dev libboost-dev libcairo2-dev libcli11-dev libfftw3-dev
  libfmt-dev libgeos-dev libhdf5-dev libjs-chart.js libjs-three libmuparser-dev libopenmpi-dev
  libpng-dev libpugixml-dev libtomlplusplus-dev libturbojpeg0-dev libxsimd-dev libxxhash-dev
  libyaml-cpp-dev make ninja-build nlohmann-json3-dev openmpi-bin pkgconf
  gdal-bin # for its library, whose own package changes its name with each release
)
test=(chromium ffmpeg libgmock-dev libgtest-dev librapidcheck-dev python3-dev python3-venv)
lint=(clang-format shellcheck)
benchmark=(python3-dev python3-venv)
sanitize=(clang libclang-rt-dev lld)
package=(dpkg-dev file python3-dev python3-venv)

case "${1:-}" in
  build) wanted=("${build[@]}") ;;
  test) wanted=("${build[@]}" "${test[@]}") ;;
  lint) wanted=("${build[@]}" "${test[@]}" "${lint[@]}") ;;
  benchmark) wanted=("${build[@]}" "${benchmark[@]}") ;;
  sanitize) wanted=("${build[@]}" "${test[@]}" "${sanitize[@]}") ;;
  package) wanted=("${build[@]}" "${package[@]}") ;;
  ci) wanted=("${build[@]}" "${test[@]}" "${lint[@]}" "${sanitize[@]}") ;;
  *) echo "usage: $0 build|test|lint|benchmark|sanitize|package|ci" >&2; exit 2 ;;
esac

# The packages are the user's to provide here; CMake names any that it misses.
if [[ -n "${CONDA_PREFIX:-}" ]] || ! command -v apt-get >/dev/null; then
  exit 0
fi

missing=()
for package in "${wanted[@]}"; do
  if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
    grep -x installed >/dev/null; then
    missing+=("$package")
  fi
done
if ((${#missing[@]} == 0)); then
  exit 0
fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes -o DPkg::Lock::Timeout=300)
if ((EUID != 0)); then
  apt=(sudo "${apt[@]}")
fi

echo "Installing missing packages with apt: ${missing[*]}" >&2
# One unreachable source fails the update, though the others may have all that is needed.
"${apt[@]}" update || true
if ! "${apt[@]}" install --no-install-recommends "${missing[@]}"; then
  echo "Could not install them. Without root, use the conda environment in environment.yml." >&2
  exit 1
fi
