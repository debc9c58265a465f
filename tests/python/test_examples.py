"""The example scripts, as they stand."""

import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import wakeline

EXAMPLES = Path(__file__).parents[2] / "examples" / "python"


def numbers_after(label, script, folder):
    environment = os.environ | {"PYTHONPATH": str(Path(wakeline.__file__).parents[1])}
    printed = subprocess.check_output(
        [sys.executable, EXAMPLES / script], cwd=folder, env=environment, text=True
    )
    return [float(number) for number in re.findall(rf"{label} ([\d.]+)", printed)]


def test_a_spring_in_python_matches_the_built_in_one(tmp_path):
    built_in, own = numbers_after("amplitude:", "own_spring.py", tmp_path)
    assert built_in > 0.5
    assert own == pytest.approx(built_in, rel=0.01)


def test_feedback_halves_the_lift_fluctuation(tmp_path):
    free, controlled = numbers_after("Cl", "feedback.py", tmp_path)
    assert controlled < free / 2
    assert (tmp_path / "controlled.png").exists()


def test_the_parameter_study_finds_drag_falling_with_the_reynolds_number(tmp_path):
    drags = numbers_after("Cd", "parameter_study.py", tmp_path)
    assert len(drags) == 5
    assert drags == sorted(drags, reverse=True)


def test_walkers_leave_froth_in_a_projectors_picture(tmp_path):
    assert numbers_after("pixels:", "walkers.py", tmp_path) == [1920]
    red = plt.imread(tmp_path / "walkers.png")[..., 0]
    assert (red[540:760, 900:1200] > 0.6).mean() > 3 * (red[:220, 900:1200] > 0.6).mean()


def test_a_silhouette_carries_the_water_at_its_own_pace(tmp_path):
    assert 1.05 < numbers_after("m/s:", "silhouettes.py", tmp_path)[0] < 1.35
