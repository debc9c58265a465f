"""Turbine files, layouts and maps, as wind engineers bring them."""

import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from openfast_cases import deck

CASE = """format = 1
solver = "wind"
fluid = { density = 1.225, kinematic_viscosity = 1.5e-5 }
domain = { size = [1200, 1200, 400], spacing = 40 }
wind.prescribed_velocity = [8, 0, 0]
time = { step = 0.5, steps = 2 }
[boundary]
x_min = { type = "inlet", speed = 8 }
x_max.type = "outlet"
y_min.type = "slip"
y_max.type = "slip"
z_min = { type = "wall", roughness = 0.1 }
z_max.type = "slip"
"""
ONE_CORE = ["--device", "cpu", "--threads", 1]
DISKS = "farm={model='disk', thrust_coefficient=0.8, diameter=80, hub_height=70}"
WIDE = "domain.size=[8000, 8000, 400]"
HIGH = "domain.size=[1200, 1200, 2400]"
# On the butte's southern flank, in UTM zone 12.
ON_THE_BUTTE = np.array([[335000, 4805300], [335400, 4805500], [334900, 4805800]])


@pytest.fixture
def sites():
    if "WAKELINE_TEST_DATA" not in os.environ:
        pytest.skip("WAKELINE_TEST_DATA is not set")
    return Path(os.environ["WAKELINE_TEST_DATA"]) / "sites"


class Site:
    """A small case in a uniform wind, and files beside it."""

    def __init__(self, wakeline):
        self.wakeline = wakeline
        self.folder = wakeline.folder
        self.write("case.toml", CASE)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def layout(self, header, places):
        rows = "".join(f"{east:.10f},{north:.10f}\n" for east, north in places)
        return "farm.layout=" + self.write("layout.csv", f"{header}\n{rows}")

    def call(self, command, settings, *more, **options):
        overrides = [word for setting in settings for word in ("--set", setting)]
        return self.wakeline(command, "case.toml", *overrides, *more, **options)

    def hubs(self, *settings):
        found = re.findall(r"hub at \((.*)\) m", self.call("check", settings).stdout)
        return np.array([hub.split(", ") for hub in found], dtype=float)

    def refusal(self, *settings, **options):
        return self.call("check", settings, expect=2, **options).stderr

    def run(self, *settings):
        self.call("run", settings, *ONE_CORE, "--out", "out", "--overwrite")
        turbines = self.wakeline.summary("out").get("turbines", {})
        return {name: each["power"]["mean"] for name, each in turbines.items()}

    def gdal(self, tool, *arguments, given=None):
        if shutil.which(tool) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("GDAL is not installed")
        command = [tool, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.folder, input=given, text=True, capture_output=True, check=True
        )
        return done.stdout

    def transformed(self, places, source, target):
        lines = "".join(f"{east:.10f} {north:.10f}\n" for east, north in places)
        text = self.gdal("gdaltransform", "-s_srs", source, "-t_srs", target, given=lines)
        return np.loadtxt(text.splitlines(), ndmin=2)[:, :2]

    def slope(self):
        """A plane that rises by 0.1 eastward and 0.05 northward, around the butte's places."""
        east, north = np.meshgrid(np.arange(40) * 100 + 50, np.arange(40)[::-1] * 100 + 50)
        header = "ncols 40\nnrows 40\nxllcorner 333000\nyllcorner 4803500\ncellsize 100"
        np.savetxt(
            self.folder / "slope.asc", 0.1 * east + 0.05 * north, "%g", header=header, comments=""
        )
        self.gdal(
            "gdal_translate", "-ot", "Float32", "-a_srs", "EPSG:32612", "slope.asc", "slope.tif"
        )


@pytest.fixture
def site(wakeline):
    return Site(wakeline)


def disk(path, more=""):
    return f"turbine.t={{model='disk', path='{path}', generator_efficiency=1, {more}}}"


def separations(places):
    return np.linalg.norm(places[:, None, :2] - places[None, :, :2], axis=2)


# The power at 8 m/s that each file lists, or that its rated figures give.
TURBINES = {
    "NREL_Reference_5MW_126.csv": ("diameter=126, hub=[400, 600, 90]", 1771.17e3),
    "IEA_Reference_15MW_240.csv": ("diameter=240, hub=[400, 600, 150]", 6481.117e3),
    "hornsrev1_curve.csv": ("diameter=80, hub=[400, 600, 70]", 696e3),
    "floris_nrel_5MW.yaml": ("hub=[400, 600]", 1771.166e3),
    "IEA37_10MW_turbine.yaml": ("hub=[400, 600]", 10e6 * (4 / 7) ** 3),
    "NEG-Micon-2750.wtg": ("hub=[400, 600]", 941e3),
}
NO_TURBINES = {
    "DOE_GE_1.5MW_77.csv": "no column gives the thrust coefficient",
    "IEA-15-240-RWT-Monopile_AeroDyn15.dat": "OpenFAST module such as AeroDyn, which is not read",
    "TurbSim_NoTwr.bts": "a TurbSim wind field, which is not read as a turbine's curves",
    "floris_wind_rose.csv": "not two rows under wind_speed and thrust_coefficient",
}
LAYOUTS = {
    "hornsrev1_layout.csv": 80,
    "hill_of_towie_turbines.csv": 21,
    "IEA37_case_study_1_2_wind_farm.yaml": 16,
}
MAPS = ["big_butte_small.asc", "big_butte_small.tif", "ParqueFicticio_Elevation.grd"]


def test_every_published_file_is_tried(sites):
    tried = {*TURBINES, *NO_TURBINES, *LAYOUTS, *MAPS, "README.md"}
    assert {file.name for file in sites.iterdir()} == tried


@pytest.mark.parametrize("name", TURBINES)
def test_a_published_turbine_gives_its_listed_power(site, sites, name):
    keys, power = TURBINES[name]
    assert site.run(disk(sites / name, keys))["t"] == pytest.approx(power, rel=1e-5)


@pytest.mark.parametrize("name", NO_TURBINES)
def test_what_is_no_turbine_is_named(site, sites, name):
    assert NO_TURBINES[name] in site.refusal(disk(sites / name, "diameter=80, hub=[400, 600, 70]"))


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_published_layout_is_placed(site, sites, name):
    assert len(site.hubs(WIDE, DISKS, f"farm.layout={sites / name}")) == LAYOUTS[name]


def test_a_windio_farm_brings_its_turbine(site, sites):
    farm = f"farm={{model='disk', layout='{sites}/IEA37_case_study_1_2_wind_farm.yaml'}}"
    settings = ["domain={size=[3300, 3300, 300], spacing=60}", farm]
    assert site.hubs(*settings)[1] == pytest.approx([2300, 1650, 110])
    powers = list(site.run(*settings).values())
    assert powers == pytest.approx([3.35e6 * (4 / 5.8) ** 3] * 16, rel=1e-5)


def test_latitudes_and_longitudes_keep_their_distances_and_bearings(site, sites):
    file = sites / "hill_of_towie_turbines.csv"
    north, east = np.radians(np.loadtxt(file, delimiter=",", skiprows=1, usecols=(1, 2)).T)
    # WGS 84's points in space, seen from above the middle.
    squared = 6.69437999e-3
    radius = 6378137 / np.sqrt(1 - squared * np.sin(north) ** 2)
    outward, along = radius * np.cos(north), radius * (1 - squared) * np.sin(north)
    turn, tilt = east - east.mean(), north.mean()
    wanted = np.c_[
        outward * np.sin(turn), along * np.cos(tilt) - outward * np.cos(turn) * np.sin(tilt)
    ]
    hubs = site.hubs(WIDE, DISKS, f"farm.layout={file}")
    assert hubs[:, :2] - 4000 == pytest.approx(wanted - wanted.mean(axis=0), abs=0.02)


@pytest.mark.parametrize("wind_from", [270, 222, 45])
def test_the_butte_is_the_same_from_both_files(site, sites, wind_from):
    farm = [HIGH, DISKS, site.layout("east,north", ON_THE_BUTTE), f"farm.wind_from={wind_from}"]
    hubs = site.hubs(*farm, f"terrain.path={sites}/big_butte_small.tif")
    text = [f"terrain.path={sites}/big_butte_small.asc", "terrain.crs=EPSG:32612"]
    assert site.hubs(*farm, *text) == pytest.approx(hubs, abs=0.01)
    places = "".join(f"{east} {north}\n" for east, north in ON_THE_BUTTE)
    heights = site.gdal("gdallocationinfo", "-valonly", "-geoloc", sites / MAPS[1], given=places)
    heights = np.array(heights.split(), dtype=float)
    # Half a pixel of a slope of 0.5 is 8 m.
    assert np.ptp(heights) > 50
    assert np.ptp(hubs[:, 2] - heights) < 10


def test_a_surfer_grid_has_heights_at_its_nodes_and_holes_around(site, sites):
    file = sites / "ParqueFicticio_Elevation.grd"
    heights = np.array(file.read_text().split()[9:], dtype=float).reshape(33, 23)
    # Its columns are under the nodes from 6 to 13 along x, and from 10 to 17 along y.
    box = ["domain={size=[800, 800, 2000], spacing=100}", f"terrain.path={file}"]
    turbine = "turbine.t={model='disk', thrust_coefficient=0.8, diameter=200, hub=[350, 450, 200]}"
    hub = site.hubs(*box, turbine, "terrain.origin=[263428, 6505164]")[0]
    assert hub[2] - 200 == pytest.approx(heights[14, 9] - heights[10:18, 6:14].min(), abs=0.01)
    assert "there is a hole" in site.refusal(*box)


def test_every_format_of_map_gives_the_same_ground(site):
    site.slope()
    site.gdal(
        "gdal_translate", "-co", "COMPRESS=DEFLATE", "-co", "TILED=YES", "slope.tif", "Z.TIFF"
    )
    site.gdal("gdal_translate", "-scale", 0, 0.3048, 0, 1, "slope.tif", "feet.tif")
    for driver in ("GSAG", "GSBG", "GS7BG"):
        site.gdal("gdal_translate", "-of", driver, "slope.tif", f"{driver}.grd")
    shutil.copy(site.folder / "slope.asc", site.folder / "esri.grd")
    turbine = "turbine.t={model='disk', thrust_coefficient=0.8, diameter=80, hub=[420, 620, 70]}"
    case = [HIGH, turbine, "terrain.origin=[334000, 4805000]"]
    wanted = pytest.approx(70 + 0.1 * 400 + 0.05 * 600, abs=1e-3)
    for name in (
        "slope.asc",
        "slope.tif",
        "Z.TIFF",
        "GSAG.grd",
        "GSBG.grd",
        "GS7BG.grd",
        "esri.grd",
    ):
        assert site.hubs(*case, f"terrain.path={name}")[0, 2] == wanted, name
    assert site.hubs(*case, "terrain.path=feet.tif", "terrain.scale=0.3048")[0, 2] == wanted


@pytest.mark.parametrize(
    ("of_layout", "of_map"),
    [("EPSG:4326", "EPSG:32612"), ("EPSG:32612", "EPSG:4326"), ("EPSG:2241", "EPSG:3857")],
)
def test_a_layout_and_a_map_meet_in_any_systems(site, of_layout, of_map):
    """The third layout is in Idaho's state plane, in US feet."""
    site.slope()
    warp = ["-t_srs", of_map, "-r", "bilinear", "-et", 0, "-dstnodata", -9999]
    site.gdal("gdalwarp", *warp, "slope.tif", "map.tif")
    places = site.transformed(ON_THE_BUTTE, "EPSG:32612", of_layout)
    farm = [HIGH, DISKS, site.layout("x,y", places), f"farm.crs={of_layout}"]
    hubs = site.hubs(*farm, "farm.wind_from=200", "terrain.path=map.tif")
    assert separations(hubs) == pytest.approx(separations(ON_THE_BUTTE), rel=2e-4)
    assert np.ptp(hubs[:, 2] - ON_THE_BUTTE @ [0.1, 0.05]) < 0.5


def test_a_map_in_degrees_needs_no_farm(site):
    site.slope()
    warp = ["-t_srs", "EPSG:4326", "-r", "bilinear", "-et", 0, "-dstnodata", -9999]
    site.gdal("gdalwarp", *warp, "-of", "AAIGrid", "slope.tif", "degrees.asc")
    ((east, north),) = site.transformed([[334000, 4805000]], "EPSG:32612", "EPSG:4326")
    turbine = "turbine.t={model='disk', thrust_coefficient=0.8, diameter=80, hub=[820, 620, 70]}"
    case = [HIGH, turbine, "terrain.path=degrees.asc", f"terrain.origin=[{east}, {north}]"]
    assert "set terrain.crs" in site.refusal(*case)
    turn = np.radians(east + 111) * np.sin(np.radians(north))
    on_grid = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]) @ [800, 600]
    height = site.hubs(*case, "terrain.crs=EPSG:4326")[0, 2]
    assert height == pytest.approx(70 + on_grid @ [0.1, 0.05], abs=0.3)


def test_the_wind_comes_from_true_north_where_the_system_is_known(site):
    places = [[335000, 4805000], [335000, 4805800]]
    farm = [DISKS, site.layout("east,north", places), "farm.wind_from=0"]
    plain = site.hubs(*farm)
    assert plain[1] - plain[0] == pytest.approx([-800, 0, 0])
    known = site.hubs(*farm, "farm.crs=EPSG:32612")
    east, north = site.transformed(places, "EPSG:32612", "EPSG:4326").mean(axis=0)
    # West of its meridian, the grid's north points west of true north. West is then -y.
    convergence = np.radians(east + 111) * np.sin(np.radians(north))
    assert known[1, 1] - known[0, 1] == pytest.approx(800 * np.sin(convergence), abs=0.05)


def test_a_headings_unit_comes_before_that_of_the_system(site):
    feet = site.transformed(ON_THE_BUTTE, "EPSG:32612", "EPSG:2241")
    farm = [DISKS, "farm.crs=EPSG:2241"]
    wanted = pytest.approx(site.hubs(*farm, site.layout("x,y", feet)), abs=0.01)
    assert site.hubs(*farm, site.layout("x (ft),y (ft)", feet)) == wanted
    assert site.hubs(*farm, site.layout("x (m),y (m)", feet * 1200 / 3937)) == wanted


def test_a_farm_may_straddle_the_date_line(site):
    hubs = site.hubs(DISKS, site.layout("lon,lat", [[179.998, 0], [-179.998, 0]]))
    assert hubs[1, 0] - hubs[0, 0] == pytest.approx(6378137 * np.radians(0.004), abs=0.01)


def test_missing_and_wrong_coordinate_systems_are_refused(site):
    site.slope()
    degrees = site.transformed(ON_THE_BUTTE, "EPSG:32612", "EPSG:4326")
    farm = [HIGH, DISKS, site.layout("lon,lat", degrees)]
    assert "set terrain.crs" in site.refusal(*farm, "terrain.path=slope.asc")
    wrong_zone = ["terrain.path=slope.asc", "terrain.crs=EPSG:32611"]
    assert "the layout is off the terrain" in site.refusal(*farm, *wrong_zone)
    assert "is a projected system" in site.refusal(*farm, "farm.crs=EPSG:32612")
    site.write("system.wkt", site.gdal("gdalsrsinfo", "-o", "wkt1", "EPSG:4326").strip())
    for crs in ("EPSG:1", "UTM 12", "system.wkt", "EPSG:5703"):
        assert "not a known coordinate system" in site.refusal(*farm, f"farm.crs='{crs}'")
    assert "the latitude -113" in site.refusal(HIGH, DISKS, site.layout("lat,lon", degrees))
    site.gdal("gdalwarp", "-t_srs", "EPSG:4326", "slope.tif", "degrees.tif")
    metres = [HIGH, DISKS, site.layout("x,y", ON_THE_BUTTE)]
    assert "farm.crs" in site.refusal(*metres, "terrain.path=degrees.tif")
    site.gdal("gdalwarp", "-t_srs", "EPSG:2241", "slope.tif", "feet.tif")
    assert "terrain.scale = 0.3048" in site.refusal(HIGH, "terrain.path=feet.tif")


def test_a_map_is_only_what_its_name_says(site):
    site.slope()
    shutil.copy(site.folder / "slope.asc", site.folder / "text.tif")
    site.gdal("gdal_translate", "-of", "VRT", "slope.tif", "virtual.tif")
    whole = (site.folder / "slope.tif").read_bytes()
    (site.folder / "cut.tif").write_bytes(whole[: len(whole) // 2])
    for name in ("text.tif", "virtual.tif", "cut.tif"):
        assert "cannot be read as a GeoTIFF" in site.refusal(HIGH, f"terrain.path={name}")
    site.gdal(
        "gdal_translate", "-co", "PROFILE=BASELINE", "-co", "TFW=YES", "slope.tif", "bare.tif"
    )
    assert "does not say where it lies" in site.refusal(HIGH, "terrain.path=bare.tif")
    site.gdal("gdal_translate", "-b", 1, "-b", 1, "-b", 1, "slope.tif", "photo.tif")
    assert "3 bands" in site.refusal(HIGH, "terrain.path=photo.tif")
    site.write("long.grd", "DSAA\n2 2\n0 2000\n0 2000\n1 4\n1 2 2\n3 4\n")
    assert "announces 4 values, and the file has 5" in site.refusal("terrain.path=long.grd")
    assert "a WAsP vector map, which is not read" in site.refusal("terrain.path=site.map")


def test_a_huge_map_is_refused_before_it_is_read(site):
    sparse = ["-co", "SPARSE_OK=YES", "-co", "TILED=YES", "-co", "BLOCKXSIZE=4096"]
    site.gdal("gdal_create", "-outsize", 100000, 100000, *sparse, "huge.tif")
    header = struct.pack("<4s2h6d", b"DSBB", 30000, 30000, 0, 1e4, 0, 1e4, 0, 1)
    (site.folder / "huge.grd").write_bytes(header)
    for name in ("huge.tif", "huge.grd"):
        assert "values; the limit is" in site.refusal(f"terrain.path={name}")


def test_gdal_is_needed_only_for_its_own_formats(site):
    site.slope()
    without = {"WAKELINE_GDAL_LIBRARY": str(site.folder / "none.so")}
    farm = [HIGH, DISKS, site.layout("x,y", ON_THE_BUTTE)]
    site.call("check", [*farm, "terrain.path=slope.asc"], env=without)
    assert "install GDAL" in site.refusal(*farm, "terrain.path=slope.tif", env=without)


def test_a_run_replays_and_resumes_from_its_copies(site, wakeline):
    site.slope()
    site.gdal("gdal_translate", "-of", "GSBG", "-scale", 0, 600, 0.01, 0.5, "slope.tif", "z0.grd")
    (site.folder / "parts").mkdir()
    site.write(
        "parts/my turbine.yaml",
        "rotor_diameter: 80\nhub_height: 70\npower_thrust_table:\n"
        "  {wind_speed: [4, 12], power: [50, 1850], thrust_coefficient: [0.8, 0.6]}\n",
    )
    site.write(
        "farm.yml",
        "layouts: {coordinates: {x: [335000, 335300], y: [4805300, 4805500], crs: 'EPSG:32612'}}\n"
        "turbines: !include parts/my turbine.yaml\n",
    )
    case = ["domain.size=[800, 600, 600]", "farm={model='disk', layout='farm.yml'}"]
    case += ["terrain={path='slope.tif', roughness_path='z0.grd'}", "output.checkpoint_every=1"]
    assert site.run(*case) == pytest.approx({"1": 950e3, "2": 950e3})
    for name in ("slope.tif", "z0.grd"):
        assert (site.folder / "out/inputs" / name).read_bytes() == (site.folder / name).read_bytes()
        (site.folder / name).unlink()
    shutil.rmtree(site.folder / "parts")
    longer = ["out/case.toml", *ONE_CORE, "--set", "time.steps=4"]
    wakeline("run", *longer, "--out", "again")
    wakeline("run", *longer, "--out", "out", "--resume")
    assert wakeline.series("out") == wakeline.series("again")


def test_a_farm_mixes_decks(site, decks):
    first, second = deck(decks, "nrel5mw"), deck(decks, "iea15mw")
    site.write("layout.csv", "east,north,type\n0,0,\n0,500,large\n")
    farm = f"farm={{model='openfast', layout='layout.csv', deck='{first}'}}"
    hubs = site.hubs(farm, f"farm.type.large.deck='{second}'", "time={steps=2}")
    assert hubs[:, 2] == pytest.approx([90, 150], abs=0.5)
