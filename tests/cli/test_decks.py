"""OpenFAST decks as their users have them: their switches, files, warnings and controllers."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from openfast_cases import VERSION, add_outputs, deck, mean, own_table, set_entry, small

STEADY = "wind.prescribed_velocity=[8, 0, 0]"
only_5 = pytest.mark.skipif(VERSION != "v5.0", reason="written for the format of OpenFAST 5")


def test_switches_and_the_air_density_are_set_in_a_copy(wakeline, decks):
    wakeline("run", *small(wakeline, deck(decks, "nrel5mw_bem"), STEADY), "--out", "suited")
    file = deck(decks, "nrel5mw")
    set_entry(file, "CompInflow", 1)
    before = wakeline.files(decks)
    wakeline("run", *small(wakeline, file, STEADY, "fluid.density=1"), "--out", "thin")
    thrusts = mean(wakeline, "thin", "thrust"), mean(wakeline, "suited", "thrust")
    assert thrusts[0] / thrusts[1] == pytest.approx(1 / 1.225, rel=1e-4)
    assert wakeline.files(decks) == before


def test_a_stated_air_density_must_be_the_fluids(wakeline, decks):
    file = deck(decks, "nrel5mw_bem")
    set_entry(file.with_name("AeroDyn_bem.dat"), "AirDens", 1.225)
    case = small(wakeline, file, "fluid.density=1")
    assert "AirDens is 1.225" in wakeline("run", *case, expect=2).stderr


def test_a_tower_may_have_stations_a_millimetre_apart(wakeline, decks):
    file = deck(decks, "iea15mw_bem")
    official = (
        Path(os.environ["WAKELINE_TEST_DATA"]) / "sites/IEA-15-240-RWT-Monopile_AeroDyn15.dat"
    )
    tower = re.compile(r"(?m)^\s*\d+\s+NumTwrNds.*\n.*\n.*\n((?:\s*\d.*\n)+)")
    stations = [row.split()[:5] for row in tower.search(official.read_text())[1].splitlines()]
    assert np.diff([float(row[0]) for row in stations]).min() < 0.002
    aerodyn = file.with_name("AeroDyn_bem.dat")
    rows = "".join(" ".join([*row, "0 0\n"]) for row in stations)
    aerodyn.write_text(tower.sub(lambda old: old[0].replace(old[1], rows), aerodyn.read_text()))
    set_entry(aerodyn, "NumTwrNds", len(stations))
    larger = ["domain={size=[900, 600, 450], spacing=30}", "turbine.a.base=[300, 300, 0]"]
    wakeline("run", *small(wakeline, file, *larger, STEADY, "turbine.a.tower=true"), "--out", "out")
    assert mean(wakeline, "out", "fx") > mean(wakeline, "out", "thrust")


def test_the_nacelle_has_its_wind(wakeline, decks):
    file = deck(decks, "nrel5mw_bem")
    add_outputs(file.with_name("ElastoDyn.dat"), "YawBrFxp")
    aerodyn = file.with_name("AeroDyn_bem.dat")
    text = re.sub(r".*NacArea", "30, 0, 0 NacArea", aerodyn.read_text())
    aerodyn.write_text(re.sub(r".*NacCd", "1, 0, 0 NacCd", text))
    for drag in ("True", "False"):
        set_entry(aerodyn, "NacelleDrag", drag)
        wakeline("run", *small(wakeline, file, STEADY), "--out", drag)
    forces = [own_table(wakeline, out)["YawBrFxp"][-1] for out in ("True", "False")]
    assert 1000 * (forces[0] - forces[1]) == pytest.approx(0.6125 * 30 * 64, rel=0.01)


@only_5
def test_warnings_are_passed_on_and_abortlevel_is_obeyed(wakeline, decks):
    file = deck(decks, "nrel5mw_flex")
    for key, value in [("ModCoupling", 3), ("ConvTol", 1e-30), ("MaxConvIter", 2)]:
        set_entry(file, key, value)
    case = small(wakeline, file, STEADY)
    assert "converge" in wakeline("run", *case, "--out", "warned").stderr
    assert any("converge" in each for each in wakeline.summary("warned")["warnings"])
    set_entry(file, "AbortLevel", '"WARNING"')
    assert "AbortLevel" in wakeline("run", *case, "--out", "stopped", expect=3).stderr


def test_a_controller_that_crashes_is_named(wakeline, decks):
    file = deck(decks, "nrel5mw_flex")
    source = "void DISCON(float* swap) { if (swap[1] > 0.5) *(volatile int*)0 = 1; }"
    build = ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", file.with_name("mine.so")]
    subprocess.run(build, input=source, text=True, check=True)
    for key, value in [("VSContrl", 5), ("DLL_FileName", '"mine.so"'), ("DLL_ProcName", "DISCON")]:
        set_entry(file.with_name("ServoDyn.dat"), key, value)
    message = wakeline("run", *small(wakeline, file, STEADY), "--out", "out", expect=3).stderr
    assert re.search(r'the controller .*mine.so crashed while running turbine "a"', message)


def test_files_that_follow_another_or_go_by_their_root_are_copied(wakeline, decks):
    file = deck(decks, "nrel5mw_bem")
    for name in ("first.dat", "second.dat", "hull.1", "hull.hst"):
        file.with_name(name).write_text(f"the contents of {name}")
    file.write_text(file.read_text() + '"first.dat" "second.dat" Files\n"hull" PotFile - root\n')
    wakeline("run", *small(wakeline, file, STEADY), "--out", "out")
    copies = wakeline.files("out/inputs").values()
    assert sum(text.startswith(b"the contents of") for text in copies) == 4


def write_input(file, text):
    """From lines of a value and a name. A semicolon ends a line too."""
    file.write_text("".join(f"{line.strip()}\n" for line in re.split("[;\n]", text.strip())))


@only_5
def test_measured_waves_run_for_as_long_as_they_last(wakeline, decks):
    file = deck(decks, "nrel5mw_bem")
    write_input(
        file.with_name("sea.dat"),
        """---; ---; False Echo; ---; 1025 WtrDens; 30 WtrDpth; 0 MSL2SWL
        ---; 5 X_HalfWidth; 5 Y_HalfWidth; 30 Z_Depth; 2 NX; 2 NY; 5 NZ
        ---; 5 WaveMod; 0 WaveStMod; 0 WvCrntMod; 40 WaveTMax; 0.25 WaveDT; 1 WaveHs; 10 WaveTp
        1 WavePkShp; 0 WvLowCOff; 9 WvHiCOff; 0 WaveDir; 0 WaveDirMod; 1 WaveDirSpread; 1 WaveNDir
        0 WaveDirRange; 1 WaveSeed(1); 2 WaveSeed(2); False WaveNDAmp; "buoy" WvKinFile
        ---; False WvDiffQTF; False WvSumQTF; 0 WvLowCOffD; 3 WvHiCOffD; 0 WvLowCOffS; 3 WvHiCOffS
        ---; 0 ConstWaveMod; 1 CrestHmax; 1 CrestTime; 0 CrestXi; 0 CrestYi
        ---; 0 CurrMod; 0 CurrSSV0; 0 CurrSSDir; 20 CurrNSRef; 0 CurrNSV0; 0 CurrNSDir; 0 CurrDIV
        0 CurrDIDir; ---; 0 MCFD; ---; False SeaStSum; 2 OutSwtch; "ES11.4e2" OutFmt; "A11" OutSFmt
        1 NWaveElev; 0 WaveElevxi; 0 WaveElevyi; 1 NWaveKin; 0 WaveKinxi; 0 WaveKinyi; -5 WaveKinzi
        ---; "Wave1Elev"; END""",
    )
    times = np.arange(0, 40.1, 0.25)
    np.savetxt(file.with_name("buoy.Elev"), np.c_[times, np.sin(np.pi * times / 5)], fmt="%.6f")
    for key, value in [("CompSeaSt", 1), ("SeaStFile", '"sea.dat"'), ("WtrDpth", 30)]:
        set_entry(file, key, value)
    wakeline("run", *small(wakeline, file, STEADY, "time={step=0.5, end=15}"), "--out", "out")
    table = own_table(wakeline, "out")
    assert table["Time"][-1] > 14.9
    assert table["Wave1Elev"] == pytest.approx(np.sin(np.pi * table["Time"] / 5), abs=0.01)
    longer = small(wakeline, file, STEADY, "time={step=0.5, end=50}")
    assert "the measured waves last 40 s" in wakeline("run", *longer, expect=2).stderr


def test_the_tail_fin_has_its_wind(wakeline, decks):
    file = deck(decks, "nrel5mw_bem")
    write_input(
        file.with_name("fin.dat"),
        """---; ---; ---; 1 TFinMod; 10 TFinArea; 20,0,0 TFinRefP_n; 0,0,0 TFinAngles; 0 TFinIndMod
        ---; 1 TFinAFID; 1 TFinChord
        ---; 1 TFinKp; 1,1,1 TFinSigma; 1,1,1 TFinAStar; 1 TFinKv; 1 TFinCDc""",
    )
    aerodyn = file.with_name("AeroDyn_bem.dat")
    set_entry(aerodyn, "TFinAero", "True")
    set_entry(aerodyn, "TFinFile", '"fin.dat"')
    add_outputs(aerodyn, "TFVundxi")
    wakeline("run", *small(wakeline, file, STEADY), "--out", "out")
    assert own_table(wakeline, "out")["TFVundxi"][-1] == pytest.approx(8, rel=1e-4)
