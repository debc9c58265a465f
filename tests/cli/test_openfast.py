"""The loads of rotors that OpenFAST models, and their restarts."""

import re
import shutil

import numpy as np
import pytest
from openfast_cases import (
    VERSION,
    add_outputs,
    deck,
    mean,
    own_table,
    set_entry,
    small,
    tunnel,
    turbine,
)
from wind_cases import CPU, FED, PERTURBED, assert_load_and_source_cancel, assert_series_agree, box

# Thrust and power by OpenFAST's blade-element momentum theory, at 8 m/s.
MOMENTUM_THEORY = {"nrel5mw": (382_289, 1_879_136), "iea15mw": (1_414_961, 6_844_179)}
# Thrust and torque after 10 s in that wind, from OpenFAST driven by a bare program.
UNCOUPLED = {
    "nrel5mw": (520_237, 3_993_765),
    "nrel5mw_bem": (382_289, 1_958_999),
    "nrel5mw_flex": {"v5.0": (677_555, 3_974_840), "v4.2": (678_031, 3_977_584)}[VERSION],
    "iea15mw": (1_807_166, 22_552_619),
    "iea15mw_bem": (1_414_961, 11_466_157),
}
LINES = ["turbine.a.actuator=line", "turbine.a.tower=true", "turbine.a.nacelle_area=20"]


@pytest.mark.parametrize("name", UNCOUPLED)
def test_a_prescribed_wind_gives_the_loads_of_openfast_alone(wakeline, decks, name):
    settings = [
        "domain.spacing=63",
        "turbine.a.base=[756, 504, 0]",
        "time={step=0.5, end=10}",
        "wind.prescribed_velocity=[8, 0, 0]",
        "turbine.a.blade_points=50",
        f"turbine.a.sampling={'disk_corrected' if name.endswith('bem') else 'disk'}",
    ]
    result = wakeline("run", *tunnel(wakeline, deck(decks, name), *settings), "--out", "out")
    last = wakeline.table("out/turbines/a.csv")[-1]
    assert (last["thrust"], last["torque"]) == pytest.approx(UNCOUPLED[name], rel=1e-5)
    assert "torque, N m" in result.stdout
    assert "OpenFAST" not in result.stdout
    assert "RtFldFxh" in (wakeline.folder / "out/turbines/a.out").read_text()


@pytest.mark.parametrize(
    ("name", "scale", "spacing", "end"),
    [
        ("nrel5mw", 1, 15.75, 90),
        pytest.param("nrel5mw", 1, 10.5, 180, marks=pytest.mark.slow),
        pytest.param("iea15mw", 1.9, 10.5, 180, marks=pytest.mark.slow),
    ],
)
def test_a_corrected_disk_agrees_with_momentum_theory(wakeline, decks, name, scale, spacing, end):
    settings = [
        f"domain.size={[scale * side for side in (1512, 1008, 1008)]}",
        f"domain.spacing={spacing * scale}",
        f"turbine.a.base={[504 * scale, 504 * scale, 0]}",
        f"time={{step={0.5 * scale}, end={end * scale}, average_from={end * scale * 2 / 3}}}",
    ]
    wakeline("run", *tunnel(wakeline, deck(decks, f"{name}_bem"), *settings), "--out", "out")
    loads = mean(wakeline, "out", "thrust"), mean(wakeline, "out", "power")
    assert loads == pytest.approx(MOMENTUM_THEORY[name], rel=0.05)


@pytest.mark.slow
def test_lines_in_a_long_tunnel_agree_with_momentum_theory(wakeline, decks):
    settings = ["time={end=180, average_from=160.35}", "turbine.a.base=[504, 504, 414]"]
    case = tunnel(wakeline, deck(decks, "nrel5mw"), *settings, "turbine.a.actuator=line")
    wakeline("run", *case, "--out", "out")
    loads = mean(wakeline, "out", "thrust"), mean(wakeline, "out", "power")
    assert loads == pytest.approx(MOMENTUM_THEORY["nrel5mw"], rel=0.07)


@pytest.mark.slow
def test_lines_in_nests_agree_with_momentum_theory(wakeline, decks):
    """At 60 cells a diameter, in a tunnel that the rotor blocks by 0.9 %."""
    settings = [
        "domain={size=[1612.8, 1209.6, 1209.6], spacing=33.6}",
        "refine.rotor={center=[680, 604.8, 604.8], size=[250, 176, 176], level=4}",
        "refine.wake={center=[800, 604.8, 604.8], size=[500, 200, 200], level=3}",
        "time={end=180, average_from=160.35}",
        "turbine.a.base=[604.8, 604.8, 514.8]",
        "turbine.a.actuator=line",
    ]
    wakeline("run", *tunnel(wakeline, deck(decks, "nrel5mw"), *settings), "--out", "out")
    loads = mean(wakeline, "out", "thrust"), mean(wakeline, "out", "power")
    assert loads == pytest.approx(MOMENTUM_THEORY["nrel5mw"], rel=0.05)


def test_lines_with_a_tower_in_a_nest_have_the_loads_of_a_grid_as_fine(wakeline, decks):
    case = small(
        wakeline,
        deck(decks, "nrel5mw_flex"),
        *LINES,
        "time={step=0.1, steps=30}",
        "turbine.a.base=[350, 189, 0]",
    )
    nest = ["domain.spacing=31.5", "refine.a={center=[400, 189, 0], size=[350, 300, 500]}"]
    wakeline("run", *case, "--out", "fine")
    wakeline("run", *case, "--set", nest[0], "--set", nest[1], "--out", "nested")
    assert_load_and_source_cancel(wakeline, "nested", 1e-12)
    assert mean(wakeline, "nested", "power") == pytest.approx(mean(wakeline, "fine", "power"), 0.01)


def test_a_disks_cyclic_loads_in_shear_do_not_depend_on_the_step(wakeline, decks):
    file = deck(decks, "iea15mw_bem")
    add_outputs(file.with_name("ElastoDyn.dat"), "RootMyc1")
    shear = "'8 * (z / 150)^0.2'"
    settings = [
        "domain={size=[1200, 720, 600], spacing=30}",
        f"boundary.x_min.speed={shear}",
        f"initial.velocity=[{shear}, 0, 0]",
        "turbine.a.base=[480, 360, 0]",
        "time={end=26}",
    ]

    def once_a_turn(out, *more):
        wakeline("run", *tunnel(wakeline, file, *settings, *more), "--out", out)
        table = own_table(wakeline, out)
        late = table["Time"] > 14  # the last turn
        angle = np.radians(table["Azimuth"][late])
        terms = np.stack([np.cos(angle), np.sin(angle), np.ones_like(angle)], axis=1)
        return complex(*np.linalg.lstsq(terms, table["RootMyc1"][late])[0][:2])

    ratio = once_a_turn("default") / once_a_turn("short", "time.step=0.05")
    assert abs(ratio) == pytest.approx(1, abs=0.05)
    assert abs(np.angle(ratio, deg=True)) < 5


@pytest.mark.slow
def test_corrected_lines_hardly_depend_on_the_kernel(wakeline, decks):
    settings = [
        "domain.size=[756, 504, 504]",
        "domain.spacing=4.2",
        "time={step=0.06, end=90, average_from=70.35}",  # three turns
        "turbine.a.base=[252, 252, 162]",
        "turbine.a.actuator=line",
        "output.pictures=['vorticity']",
    ]
    for width in ("1", "1.5"):
        case = tunnel(
            wakeline, deck(decks, "nrel5mw"), *settings, f"turbine.a.kernel_width={width}"
        )
        wakeline("run", *case, "--out", width)
    assert mean(wakeline, "1.5", "power") == pytest.approx(mean(wakeline, "1", "power"), 0.03)


@pytest.mark.parametrize(("name", "settings"), [("nrel5mw_bem", []), ("nrel5mw_flex", LINES)])
def test_load_and_source_cancel_with_a_rotor_across_ranks(wakeline, decks, mpirun, name, settings):
    case = small(wakeline, deck(decks, name), *settings, "time.step=0.1", "precision=double")
    for ranks in ("1", "2", "3"):
        wakeline("run", *case, "--out", ranks, launcher=mpirun(ranks))
        assert_load_and_source_cancel(wakeline, ranks, 1e-12)
        assert_series_agree(wakeline, ranks, "1", 1e-6)


def outputs(wakeline, out):
    """OpenFAST's own tables, without their dated headings."""
    files = wakeline.files(out, "turbines/*.out")
    return {name: text[text.index(b"Time") :] for name, text in files.items()}


@pytest.fixture
def pair(wakeline, decks):
    file = deck(decks, "nrel5mw_bem")
    return small(wakeline, file, f"turbine.b={turbine(file, [452, 189, 0])}")


def test_the_second_of_two_in_a_row_makes_less_power(wakeline, pair):
    wakeline("run", *pair, "--set", "time={step=1, end=50, average_from=45}", "--out", "out")
    assert mean(wakeline, "out", "power", "b") < 0.8 * mean(wakeline, "out", "power")


def test_two_resume_to_the_bit(wakeline, pair):
    wakeline("run", *pair, "--out", "whole")
    for steps in (3, 7, 10):
        wakeline("run", *pair, "--out", "parts", "--resume", "--set", f"time.steps={steps}")
    assert wakeline.results("parts") == wakeline.results("whole")
    assert outputs(wakeline, "parts") == outputs(wakeline, "whole")


@pytest.mark.parametrize("ranks", [(1, 2, 1), (2, 1, 2)])
def test_two_resume_on_other_ranks(wakeline, pair, mpirun, ranks):
    case = [*pair, "--set", "wind.prescribed_velocity=['8 + x / 1000', 0, 0]"]
    wakeline("run", *case, "--out", "whole")
    for count, steps in zip(ranks, (3, 7, 10), strict=True):
        more = ["--resume", "--set", f"time.steps={steps}"]
        wakeline("run", *case, "--out", "parts", *more, launcher=mpirun(count))
    assert_series_agree(wakeline, "parts", "whole", 1e-4)
    assert outputs(wakeline, "parts") == outputs(wakeline, "whole")


def test_flexible_lines_resume_from_the_saved_case_without_their_deck(wakeline, decks):
    case = small(wakeline, deck(decks, "nrel5mw_flex"), *LINES, "time.step=0.1")
    before = wakeline.files(decks)
    wakeline("run", *case, "--out", "whole")
    wakeline("run", *case, "--out", "parts", "--set", "time.steps=5")
    assert wakeline.files(decks) == before
    shutil.rmtree(decks)
    wakeline("run", "parts/case.toml", *CPU, "--out", "parts", "--resume", "--set", "time.steps=10")
    assert wakeline.results("parts") == wakeline.results("whole")
    assert outputs(wakeline, "parts") == outputs(wakeline, "whole")


def test_blades_feel_a_tower_whose_drag_the_flow_does_not(wakeline, decks):
    file = deck(decks, "nrel5mw_bem")
    set_entry(file.with_name("AeroDyn_bem.dat"), "TwrPotent", 1)
    wakeline("run", *small(wakeline, file, "wind.prescribed_velocity=[8, 0, 0]"), "--out", "out")
    loads = wakeline.table("out/turbines/a.csv")
    assert loads["power"].min() < 0.98 * loads["power"].max()
    assert (loads["fx"] <= loads["thrust"]).all()


def test_the_yaw_of_the_case_turns_the_rotor(wakeline, decks):
    wakeline(
        "run", *small(wakeline, deck(decks, "nrel5mw_bem"), "turbine.a.yaw=390"), "--out", "out"
    )
    assert mean(wakeline, "out", "fy") / mean(wakeline, "out", "fx") == pytest.approx(3**-0.5, 1e-4)


@pytest.mark.parametrize(("name", "settings"), [("nrel5mw_bem", []), ("nrel5mw_flex", LINES)])
def test_a_schedule_has_the_loads_of_the_same_yaw_in_the_deck(wakeline, decks, name, settings):
    case = small(wakeline, deck(decks, name), *settings, "time.step=0.1")
    wakeline("run", *case, "--set", "turbine.a.yaw=25", "--out", "fixed")
    wakeline("run", *case, "--set", "turbine.a.yaw=t > 0 ? 25 : 0", "--out", "turned")
    fixed, turned = (wakeline.table(f"{out}/turbines/a.csv") for out in ("fixed", "turned"))
    for column in ("yaw", "thrust", "power", "fx", "fy", "root_flap_moment"):
        assert turned[column] == pytest.approx(fixed[column], rel=5e-3), column


def test_a_schedule_is_followed_and_resumes_to_the_bit(wakeline, decks):
    case = small(wakeline, deck(decks, "nrel5mw_flex"), "turbine.a.yaw=5 + 10 * t")
    wakeline("run", *case, "--out", "whole")
    loads = wakeline.table("whole/turbines/a.csv")
    assert loads["yaw"] == pytest.approx(5 + 10 * loads["time"], abs=0.01)
    assert np.degrees(np.arctan2(loads["fy"], loads["fx"])) == pytest.approx(loads["yaw"])
    assert "no power curve" in wakeline.summary("whole")["farm"]["efficiency_reason"]
    for steps in (4, 10):
        wakeline("run", *case, "--out", "parts", "--resume", "--set", f"time.steps={steps}")
    assert wakeline.results("parts") == wakeline.results("whole")


@pytest.mark.parametrize(
    ("file", "key", "value", "message"),
    [
        ("ServoDyn.dat", "TYawManS", 1, "ServoDyn.dat:.* turns the nacelle itself"),
        ("nrel5mw_flex.fst", "CompHydro", 1, "flex.fst:.* would turn the sea"),
    ],
)
def test_a_deck_that_cannot_follow_a_schedule_is_refused(
    wakeline, decks, file, key, value, message
):
    main = deck(decks, "nrel5mw_flex")
    set_entry(main.with_name("ElastoDyn_flex.dat"), "YawDOF", True)
    set_entry(main.with_name(file), key, value)
    case = small(wakeline, main, "turbine.a.yaw=t")
    assert re.search(message, wakeline("run", *case, expect=2).stderr)


def test_power_pitch_and_root_moments_come_whatever_the_deck_lists(wakeline, decks):
    file = deck(decks, "nrel5mw_flex")
    structure, servo = file.with_name("ElastoDyn_flex.dat"), file.with_name("ServoDyn.dat")
    set_entry(file, "TStart", 100)
    set_entry(structure, r"BlPitch\(1\)", 3)
    if VERSION == "v5.0":
        set_entry(servo, r"PitNeut\(1\)", 3)
    structure.write_text(structure.read_text().replace('"BldPitch1"', '"RootMyc1, RootMxc1"'))
    servo.write_text(servo.read_text().replace('"GenPwr"\n', ""))
    add_outputs(structure, "GenSpeed")
    printed = wakeline("run", *small(wakeline, file), "--out", "out").stdout
    loads, own = wakeline.table("out/turbines/a.csv")[-1], own_table(wakeline, "out")
    shaft_power = 1e3 * own["GenTq"][-1] * own["GenSpeed"][-1] * np.pi / 30
    assert loads["electrical_power"] == pytest.approx(0.944 * shaft_power, rel=1e-3)
    assert loads["pitch"] == pytest.approx(3)
    # The moments in and out of the rotor's plane, in the axes of the pitched blade.
    moment = 1e3 * complex(own["RootMxc1"][-1], own["RootMyc1"][-1]) * np.exp(1j * np.radians(3))
    found = loads["root_edge_moment"], loads["root_flap_moment"]
    assert found == pytest.approx((moment.real, moment.imag), rel=1e-4)
    assert "root_flap_moment, N m" in printed
    assert wakeline.summary("out")["farm"]["efficiency"] == 1
    assert "root flapwise moment" in (wakeline.folder / "out/report.html").read_text()


@pytest.mark.parametrize("inflow", ["planes", "perturbations"])
def test_a_disk_runs_in_turbulent_inflow(wakeline, decks, tmp_path, inflow):
    settings = [*PERTURBED, "initial.noise=0"]
    if inflow == "planes":
        wakeline("run", *box(wakeline, "turbine={}", "output.inflow_every=1"), "--out", "precursor")
        settings = [*FED, f"boundary.x_min={{type='inlet', planes='{tmp_path / 'precursor'}'}}"]
    only = f"turbine={{a={turbine(deck(decks, 'nrel5mw_bem'), [200, 200, 0])}}}"
    wakeline("run", *box(wakeline, *settings, only), "--out", "out")
    assert_load_and_source_cancel(wakeline, "out", 1e-6)
    # These are this program's own figures, and guard against unintended change.
    recorded = {"planes": (430_843, 2_483_539), "perturbations": (469_963, 2_939_323)}[inflow]
    loads = mean(wakeline, "out", "thrust"), mean(wakeline, "out", "power")
    assert loads == pytest.approx(recorded, rel=1e-3)


@pytest.mark.parametrize(
    ("name", "setting", "message"),
    [
        ("nrel5mw_bem", "time.step=0.205", "not a whole number of OpenFAST's steps"),
        ("nrel5mw", "turbine.a.actuator=line", "a tip of turbine .* use time.step = 0.2"),
    ],
)
def test_a_deck_that_does_not_suit_the_case_is_refused(wakeline, decks, name, setting, message):
    case = small(wakeline, deck(decks, name), "time.step=0.3", setting)
    assert re.search(message, wakeline("run", *case, "--out", "out", expect=2).stderr, re.DOTALL)
    assert not (wakeline.folder / "out").exists()


def test_decks_with_unequal_steps_are_refused(wakeline, decks):
    file = deck(decks, "nrel5mw_bem")
    other = shutil.copy(file, file.with_name("other.fst"))
    set_entry(other, "DT", 0.02)
    case = small(wakeline, file, f"turbine.b={turbine(other, [452, 189, 0])}")
    assert "give all decks one DT" in wakeline("run", *case, expect=2).stderr


def test_a_deck_of_the_other_version_is_refused(wakeline, decks):
    file = deck(decks, "nrel5mw_bem", {"v5.0": "v4.2", "v4.2": "v5.0"}[VERSION])
    result = wakeline("run", *small(wakeline, file), "--out", "out", expect=2)
    assert "the deck is in the format of OpenFAST" in result.stderr
    assert "format of OpenFAST" in wakeline("check", *small(wakeline, file)[:-2], expect=2).stderr
    assert not (wakeline.folder / "out").exists()


def test_a_missing_library_is_named_with_its_remedy(wakeline, decks):
    case = small(wakeline, deck(decks, "nrel5mw_bem"))
    result = wakeline("run", *case, env={"WAKELINE_OPENFAST_LIBRARY": "./absent.so"}, expect=2)
    assert "absent.so" in result.stderr
    assert "make openfast" in result.stderr


def test_loads_that_are_not_finite_stop_the_run(wakeline, decks):
    gale = "wind.prescribed_velocity=['t < 1 ? 8 : 1e25', 0, 0]"
    case = small(wakeline, deck(decks, "nrel5mw"), "turbine.a.sampling=disk", gale)
    assert 'turbine "a"' in wakeline("run", *case, "--out", "out", expect=3).stderr
    assert len(wakeline.table("out/turbines/a.csv")) == 5


def test_a_damaged_openfast_checkpoint_is_refused(wakeline, decks):
    case = small(wakeline, deck(decks, "nrel5mw_bem"))
    wakeline("run", *case, "--out", "out", "--set", "time.steps=2")
    file = wakeline.folder / "out/checkpoint/state.h5"
    data = bytearray(file.read_bytes())
    inside = data.index(b"RtFldFxh", data.index(b"/" * 20))  # after one of its padded paths
    data[inside : inside + 64] = bytes(64)
    file.write_bytes(data)
    result = wakeline("run", *case, "--out", "out", "--resume", expect=2)
    assert "corrupt" in result.stderr
    assert "turbines/0" in result.stderr
