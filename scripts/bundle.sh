#!/usr/bin/env bash
# Behind `make bundle`: packs what gpu-check.sh needs on a node with only CUDA and glibc.
# Usage: bundle.sh BUILD_DIR [BUNDLE_DIR]
set -euo pipefail

max_bytes=50000000
# The node's own: glibc must match its loader, and the driver's libraries its kernel.
not_bundled='^(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|util|anl|cuda|nvidia-.*))\.so'

fail() {
  echo "error: $1" >&2
  exit 1
}

if (($# < 1 || $# > 2)); then
  echo "usage: $0 BUILD_DIR [BUNDLE_DIR]" >&2
  exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
programs=("$1/wakeline" "$1/tests/device/device_tests")
bundle=${2:-$1/bundle}

for program in "${programs[@]}"; do
  [[ -x $program ]] || fail "$program is not built; run \"make bundle\""
  readelf --sections --wide "$program" | grep -F .nv_fatbin >/dev/null ||
    fail "$program was built without CUDA; put nvcc on the path, and run \"make bundle\""
done
[[ ! -e $bundle || -e $bundle/gpu-check.sh ]] || fail "$bundle exists, and is not a bundle"
rm -rf "$bundle"
mkdir -p "$bundle"/{bin,lib,fonts,licences}
install -m 755 "$root/scripts/gpu-check.sh" "$bundle"

# Debian keeps each package's notice under its name. With /usr merged, it may know either path.
add_notice() {
  local file package
  command -v dpkg-query >/dev/null || return 0
  file=$(realpath "$1")
  package=$(dpkg-query --search "$file" "${file#/usr}" 2>/dev/null | sed -n '1s/[:,].*//p') || true
  if [[ -n $package && -e /usr/share/doc/$package/copyright ]]; then
    cp "/usr/share/doc/$package/copyright" "$bundle/licences/$package.txt"
  fi
}

# Each library is stored under the name that the loader asks for, so no links are needed.
add_programs() {
  local name path
  cp "${programs[@]}" "$bundle/bin"
  while read -r name path; do
    [[ $name =~ $not_bundled ]] && continue
    [[ -e $path ]] || fail "the programs need $name, which is not installed"
    install -m 644 "$path" "$bundle/lib/$name"
    add_notice "$path"
  done < <(ldd "${programs[@]}" | awk '$2 == "=>" { print $1, $3 }' | sort -u)
  strip --strip-unneeded "$bundle"/bin/* "$bundle"/lib/*
  # They are most of the size, so they travel packed.
  tar --create --gzip --remove-files --file "$bundle/programs.tar.gz" --directory "$bundle" bin lib
}

add_fonts() {
  local name font
  for name in DejaVuSans.ttf DejaVuSans-Bold.ttf; do
    font=$(find ${CONDA_PREFIX:+"$CONDA_PREFIX/fonts"} /usr/share/fonts -name "$name" -print -quit) ||
      true
    [[ -n $font ]] || fail "the font $name is not installed"
    cp "$font" "$bundle/fonts"
  done
  add_notice "$font"
  cat >"$bundle/fonts/fonts.conf" <<'END'
<?xml version="1.0"?>
<fontconfig>
  <dir prefix="relative">.</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
END
}

# The programs in bin/ find the bundle's libraries and font through these.
add_launchers() {
  local program
  for program in "${programs[@]##*/}"; do
    cat >"$bundle/$program" <<'END'
#!/usr/bin/env bash
here=$(dirname "$(realpath "$0")")
[[ -d $here/lib ]] || tar --extract --no-same-owner --file "$here/programs.tar.gz" --directory "$here" || exit
export LD_LIBRARY_PATH="$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export FONTCONFIG_FILE="$here/fonts/fonts.conf"
END
    echo "exec \"\$here/bin/$program\" \"\$@\"" >>"$bundle/$program"
    chmod +x "$bundle/$program"
  done
}

add_programs
add_fonts
add_launchers
cp "$root/LICENSE" "$root/docs/licences.md" "$bundle/licences"
# The notices refer to these for the full text of the GPL and others.
if [[ -d /usr/share/common-licenses ]]; then
  cp -RL /usr/share/common-licenses "$bundle/licences"
fi

bytes=$(du --summarize --bytes "$bundle" | cut -f 1)
((bytes < max_bytes)) || fail "$bundle has $bytes bytes, and the limit is $max_bytes"
echo "$bundle: $((bytes / 1000000)) MB, for nodes with $(getconf GNU_LIBC_VERSION) or later."
echo "Copy it to a GPU node, and run gpu-check.sh LOG_DIR there."
