#!/usr/bin/env bash
# Checks Wakeline on this node's GPU, from the folder that `make bundle` makes, and prints a table.
# Usage: gpu-check.sh [--rehearse] LOG_DIR
#
# --rehearse runs the same rows on the CPU and the host launcher, at small sizes.
# Exit status: 0 if no row failed, 1 if one did, 2 if nothing could be checked.
#
# To add rows, write a function that calls `attempt` and `row`, and call it in `main`. The limits
# given to `attempt` add up to under 9 minutes.
set -uo pipefail
export LC_ALL=C

bundle=$(dirname "$(realpath "$0")")
wakeline=$bundle/wakeline
rehearsal=false
device=cuda launcher=cuda bench_cells=8192 space_cells=256 wind_cells=512 water_cells=3840
channel=(channel-cylinder.toml) stop_at=4.0
# Most quick cases have grids so small that a GPU takes minutes over them.
validations=(channel-cylinder-steady ledgers-in-space taylor-green actuator-disk short-nested-disk)

if [[ ${1:-} == --rehearse ]]; then
  shift
  rehearsal=true
  device=cpu launcher=host bench_cells=256 space_cells=32 wind_cells=128 water_cells=480
  channel+=(--set domain.spacing=0.00625 --set fluid.reynolds=70 --set time.end=6
    --set time.average_from=4.5)
  validations=(shear-wave poiseuille buoyancy-wave)
fi

rows=()
failures=0

stop() {
  echo "$1" >&2
  exit 2
}

table_line() { printf '%-36s  %-34s  %-18s  %s\n' "$@"; }

# row CHECK RESULT TARGET COMMAND...: passes if the command succeeds.
row() {
  local verdict=pass
  if ! "${@:4}"; then
    verdict=FAIL
    failures=$((failures + 1))
  fi
  rows+=("$(table_line "$1" "$2" "$3" "$verdict")")
}

# unjudged_row CHECK RESULT TARGET REMARK
unjudged_row() { rows+=("$(table_line "$@")"); }

# attempt NAME SECONDS COMMAND...: logs to NAME.log, and sets `trouble` if the command fails.
attempt() {
  echo "running $1" >&2
  timeout --kill-after=2 "$2" "${@:3}" >"$1.log" 2>&1 </dev/null
  local status=$?
  case $status in
    0) trouble="" ;;
    124 | 137) trouble="over $2 s: $1.log" ;;
    *) trouble="exit $status: $1.log" ;;
  esac
  return $status
}

# holds CONDITION: of numbers, in awk's syntax.
holds() { awk "BEGIN { exit !($1) }" 2>/dev/null; }

# summary_value RUN KEY...: the value after those keys have appeared in turn in summary.json.
summary_value() {
  awk -v path="${*:2}" '
    BEGIN { depth = split(path, keys, " "); at = 1 }
    $1 == "\"" keys[at] "\":" && at++ == depth { gsub(/[",]/, "", $2); print $2; exit }
  ' "$1/summary.json" 2>/dev/null
}

# parity_row CHECK NAME SECONDS [TOOL...]: every listed test must pass, so a skip is a failure.
parity_row() {
  local tests=("$bundle/bin/device_tests" "--gtest_filter=*/$launcher") listed passed
  local libraries=(env "LD_LIBRARY_PATH=$bundle/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}")
  listed=$("${libraries[@]}" "${tests[@]}" --gtest_list_tests | grep -c '^  ')
  attempt "$2" "$3" "${libraries[@]}" "${@:4}" "${tests[@]}" --gtest_color=no
  passed=$(grep -c '^\[       OK \]' "$2.log")
  row "$1" "${trouble:-$passed of $listed pass}" "all pass${4:+, 0 errors}" \
    holds "${#trouble} == 0 && $listed > 0 && $passed == $listed"
}

check_parity() { parity_row "CPU/GPU parity tests" parity 30; }

check_sanitizers() {
  local tool
  for tool in memcheck initcheck; do
    if $rehearsal; then
      unjudged_row "compute-sanitizer $tool" "needs a GPU" "all pass, 0 errors" "not run"
    elif ! command -v compute-sanitizer >/dev/null; then
      unjudged_row "compute-sanitizer $tool" "not on the path" "all pass, 0 errors" "not run"
    else
      parity_row "compute-sanitizer $tool" "$tool" 45 \
        compute-sanitizer --tool "$tool" --error-exitcode 9
    fi
  done
}

# run_channel NAME SECONDS RUN OPTION...
run_channel() { attempt "$1" "$2" "$wakeline" run "${channel[@]}" --out "$3" "${@:4}"; }

# A lost GPU hands its run to the CPU, which must not pass for the GPU.
finished_on() {
  [[ $(summary_value "$1" status) == finished && $(summary_value "$1" device) == "$2" ]]
}

# identity_row CHECK RUN: compares with the first run, unless there is `trouble` already.
identity_row() {
  local result=$trouble part
  if [[ -z $result ]]; then
    result=equal
    for part in bodies/cylinder.csv probes/{front,back}.csv monitor.csv; do
      [[ $(cksum <"first/$part") == "$(cksum <"$2/$part")" ]] || result="$part differs"
    done
    [[ $(summary_value first state_hash) == "$(summary_value "$2" state_hash)" ]] ||
      result="state_hash differs"
    finished_on first "$device" && finished_on "$2" "$device" || result="not finished on $device"
  fi
  row "$1" "$result" "equal to the bit" test "$result" = equal
}

# load_row CHECK KEY...
load_row() {
  local got expected difference
  got=$(summary_value first bodies cylinder "${@:2}")
  expected=$(summary_value on-cpu bodies cylinder "${@:2}")
  if ! finished_on first "$device" || [[ -n $trouble || $got$expected == *null* ]]; then
    row "$1" "${trouble:-no value}" "0.1 % of the CPU's" false
    return
  fi
  difference=$(awk "BEGIN { print 100 * (($got) / ($expected) - 1) }")
  row "$1" "$(printf '%.5f (%+.4f %%)' "$got" "$difference")" "0.1 % of the CPU's" \
    holds "($difference)^2 <= 0.1^2"
}

check_channel() {
  run_channel first 20 first --device "$device" && run_channel second 20 second --device "$device"
  identity_row "channel cylinder, twice" second

  run_channel stopped 15 resumed --device "$device" --set "time.end=$stop_at" &&
    run_channel resumed 15 resumed --device "$device" --resume &&
    { grep -q 'from the checkpoint' resumed.log || trouble="it started afresh"; }
  identity_row "channel cylinder, stopped, resumed" resumed

  run_channel on-cpu 60 on-cpu --device cpu
  load_row "channel cylinder, Cd max" cd max
  load_row "channel cylinder, Cl max" cl max
  load_row "channel cylinder, Strouhal" strouhal
}

check_validation() {
  attempt validate 70 "$wakeline" validate "${validations[@]}" --device "$device"
  row "validation cases" "${trouble:-$(tail -n 1 validate.log)}" "all pass" test -z "$trouble"
}

# bench_row NAME SECONDS [TARGET_MLUPS]
bench_row() {
  local check="bench $1" cells=$bench_cells rate
  [[ $1 != wind ]] || cells=$wind_cells
  [[ $1 != box-3d && $1 != sphere ]] || cells=$space_cells
  [[ $1 == channel || $1 == vibrating || $1 == wind-row ]] || check+=", $cells cells a side"
  attempt "bench-$1" "$2" "$wakeline" bench "$1" --cells "$cells" --device "$device" --json
  rate=$(sed -n 's/.*"cell_updates_per_second": \([0-9]*\).*/\1/p' "bench-$1.log")
  if [[ -n $trouble || -z $rate ]]; then
    row "$check" "${trouble:-no value}" "${3:+$3 MLUPS}" false
  elif (($# == 2)) || $rehearsal; then
    unjudged_row "$check" "$((rate / 1000000)) MLUPS" "${3:+$3 MLUPS}" measured
  else
    row "$check" "$((rate / 1000000)) MLUPS" "$3 MLUPS" holds "$rate >= $3 * 1e6"
  fi
}

# water_row SECONDS TARGET_MS
water_row() {
  local check="bench water, $water_cells cells wide" step
  attempt bench-water "$1" "$wakeline" bench water --cells "$water_cells" --device "$device" --json
  step=$(sed -n 's/.*"step": {"median_ms": \([0-9.]*\).*/\1/p' bench-water.log)
  if [[ -n $trouble || -z $step ]]; then
    row "$check" "${trouble:-no value}" "under $2 ms" false
  elif $rehearsal; then
    unjudged_row "$check" "$step ms a step" "under $2 ms" measured
  else
    row "$check" "$step ms a step" "under $2 ms" holds "$step < $2"
  fi
}

check_speed() {
  bench_row box 30
  bench_row channel 10
  bench_row vibrating 10
  bench_row box-3d 15
  bench_row sphere 15
  bench_row wind-row 10
  # The targets are an H100's.
  bench_row cylinder 30 36000
  bench_row wind 50 1667
  water_row 20 4
}

main() {
  [[ $# == 1 && $1 != -* ]] || stop "usage: $0 [--rehearse] LOG_DIR"
  [[ -e $bundle/programs.tar.gz ]] || stop "Run the copy of this script that \"make bundle\" puts in its folder."
  mkdir -p "$1" && cd "$1" || exit 2
  [[ -z $(ls -A) || -e probe.log ]] || stop "$1 holds other files; name a new folder."
  rm -rf first second resumed on-cpu channel-cylinder.toml table.txt
  PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin

  attempt probe 15 "$wakeline" bench box --cells 128 --device "$device" ||
    stop "$(cat probe.log)"$'\n'"Nothing was checked. Without a GPU, --rehearse tries this script."
  "$wakeline" new channel-cylinder >/dev/null 2>&1

  check_parity
  check_channel
  check_validation
  check_speed
  check_sanitizers

  {
    echo "$("$wakeline" --version) on $(sed -n 's/.*updates\/s *(\(.*\))$/\1/p' probe.log)"
    if $rehearsal; then echo "A rehearsal: nothing ran on a GPU."; fi
    table_line check result target verdict
    printf '%s\n' "${rows[@]}"
    echo "$failures failed, in $SECONDS s. The logs are in $PWD"
  } | tee table.txt
  ((failures == 0))
}

main "$@"
