import json
import os
import re
import subprocess
from pathlib import Path

import pytest


def test_check_prints_derived_numbers_and_writes_nothing(wakeline, tmp_path):
    report = wakeline("check", *wakeline.case("channel-cylinder")).stdout
    for expected in ("880 x 164", "72000", r"Reynolds number +100\n", r"relaxation time +0\.56"):
        assert re.search(expected, report)
    assert not any(tmp_path.iterdir())


def test_every_listed_example_can_be_written_once_and_run(wakeline):
    names = [line.split()[0] for line in wakeline("new").stdout.splitlines()]
    assert "channel-cylinder" in names
    for name in names:
        wakeline("new", name)
        wakeline("new", name, expect=2)
        quiet = ["--set", "output.fields_every=false", "--set", "output.pictures_every=false"]
        wakeline("run", f"{name}.toml", "--set", "time.steps=2", *quiet)
        assert wakeline.summary(f"results/{name}")["steps"] == 2


def test_validate_prints_result_reference_error_and_verdict(wakeline):
    report = wakeline("validate", "shear-wave").stdout
    assert re.search(r"crest, trt +0\.67\d+ +0\.67383 +-0\.\d+ % +0\.2 % +pass", report)


def test_validate_counts_the_verdicts_of_several_cases(wakeline):
    report = wakeline("validate", "shear-wave", "poiseuille").stdout
    assert report.endswith("2 passed, 0 failed\n")


def test_bench_reports_a_rate(wakeline):
    report = json.loads(wakeline("bench", "cylinder", "--cells", 256, "--json").stdout)
    assert report["cylinder"]["cells"] == [256, 256]
    assert report["cylinder"]["cell_updates_per_second"] > 0


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["fly"],
        ["run"],
        ["run", "missing.toml"],
        ["bench", "--threads", "0"],
        ["bench", "teapot"],
        ["new", "teapot"],
        ["validate", "teapot"],
    ],
)
def test_bad_arguments_exit_with_status_2(wakeline, arguments):
    result = wakeline(*arguments, expect=2)
    assert result.stderr
    assert not result.stdout


def test_the_installed_program_and_library_agree(wakeline, tmp_path):
    if "WAKELINE_BUILD_DIR" not in os.environ:
        pytest.skip("WAKELINE_BUILD_DIR is not set")
    prefix, consumer = tmp_path / "prefix", tmp_path / "consumer"
    for arguments in (
        ["--install", os.environ["WAKELINE_BUILD_DIR"], "--prefix", prefix],
        ["-S", Path(__file__).parent / "consumer", "-B", consumer, f"-DCMAKE_PREFIX_PATH={prefix}"],
        ["--build", consumer],
    ):
        subprocess.run(["cmake", *arguments], check=True)

    wakeline.program = prefix / "bin" / "wakeline"
    wakeline("new", "poiseuille")
    wakeline("run", "poiseuille.toml", "--out", "out")
    printed = subprocess.check_output([consumer / "consumer", tmp_path / "poiseuille.toml"])
    assert json.loads(printed)["state_hash"] == wakeline.summary("out")["state_hash"]
