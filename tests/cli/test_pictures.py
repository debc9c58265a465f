"""The picture of bodies and vortices, videos, tracers, and the keys that frame them."""

import subprocess

import numpy as np
import pytest
from space_cases import tunnel
from wind_cases import HILL, box

WIDTH, HEIGHT = 320, 200
SMALL = f"output.picture_size=[{WIDTH}, {HEIGHT}]"
FILMED = ["output.video=true", SMALL]


def frames_of(file):
    """Of a small picture or video, as [frame, row, column, red green blue]."""
    decode = ["ffmpeg", "-v", "error", "-i", file, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    pixels = np.frombuffer(subprocess.check_output(decode), np.uint8)
    return pixels.reshape(-1, HEIGHT, WIDTH, 3).astype(int)


@pytest.fixture
def unencoded(tmp_path):
    """The environment of an ffmpeg that writes the frames as it gets them."""
    script = tmp_path / "bin/ffmpeg"
    script.parent.mkdir()
    script.write_text(
        '#!/bin/sh\nfor out; do :; done\n[ "$out" = - ] || exec /bin/cat >"${out#file:}"\n'
    )
    script.chmod(0o755)
    return {"PATH": f"{script.parent}:/usr/bin:/bin"}


def in_space(wakeline, *settings):
    rake = "tracer.rake={from=[0.3, 0.5, 0.8], to=[0.3, 2, 0.8], points=3}"
    fine = "refine.ball={center=[2, 1.25, 1], size=[1.5, 1.5, 1.5]}"
    ball = "body={ball={shape=sphere, center=[2, 1.25, 1], diameter=0.6}}"
    short = ["time.steps=24", "time.average_from=0", "output.video_every=0.025"]
    return tunnel(wakeline, rake, fine, ball, "output.tracers=20", *short, *settings)[:-2]


def over_a_hill(wakeline, *settings):
    short = ["time.steps=24", "output.video_every=4"]
    return box(wakeline, *HILL, "tracer.mast.at=[50, 200, 100]", *short, *settings)


@pytest.mark.parametrize("case", [in_space, over_a_hill])
def test_frames_are_the_same_on_any_ranks_and_after_a_restart(wakeline, mpirun, unencoded, case):
    def run(out, *settings, options=("--threads", 1), **more):
        arguments = case(wakeline, *FILMED, "output.video_shows=[speed, vortices]", *settings)
        wakeline("run", *arguments, *options, "--out", out, env=unencoded, **more)

    run("whole")
    run("parts", "time.steps=12", options=["--threads", 2])
    run("parts", options=["--resume", "--threads", 1], launcher=mpirun(2))
    whole, parts = wakeline.files("whole"), wakeline.files("parts")
    for video in ("video", "video_vortices"):
        assert len(whole[f"{video}.mp4"]) == 7 * 4 * WIDTH * HEIGHT
        assert parts[f"{video}.mp4"] + parts[f"{video}_000000012.mp4"] == whole[f"{video}.mp4"]
    for picture in ("wake.png", "vortices.png"):
        assert parts[picture] == whole[picture]

    run("plain", "output.video=false", "tracer={}", "output.pictures_every=false")
    assert wakeline.results("plain") == wakeline.results("whole")


def test_a_video_keeps_its_colours_while_the_flow_starts(wakeline):
    wakeline("run", *wakeline.stable(*FILMED, "output.pictures=[speed]"), "--out", "out")
    frames = frames_of(wakeline.folder / "out/video.mp4")
    assert len(frames) >= 24
    change = abs(frames[-1] - frames[0]).mean(axis=(1, 2))
    plot = np.flatnonzero((frames[0].min(axis=2) < 200).mean(axis=1) > 0.8)
    assert change[plot].mean() > 30
    assert change[plot[-1] + 3 :].max() < 3, "the axes and the colour bar"


def test_a_box_and_a_range_frame_the_picture(wakeline):
    """Poiseuille's flow, from a quarter to half of the way across, is 0.75 to 1 of its peak."""
    still = ["body={}", "probe={}", "time={steps=1}", "output.pictures=[speed]", SMALL]
    still += ["domain.periodic=[x]", "boundary={y_min.type=wall, y_max.type=wall}"]
    flow = "initial.velocity=['4 * y * (0.41 - y) / 0.41^2', 0]"
    part = "output.picture_box={center=[1, 0.155], size=[0.2, 0.09]}"
    wakeline(
        "run",
        *wakeline.stable(*still, flow, part, "output.picture_range=[0.83, 0.985]"),
        "--out",
        "o",
    )
    column = frames_of(wakeline.folder / "o/wake.png")[0, :, WIDTH // 2].tolist()
    purple, yellow = [0x44, 0x01, 0x54], [0xFD, 0xE7, 0x25]
    assert 0 < column.index(yellow) < column.index(purple)
    assert max(column.count(purple), column.count(yellow)) < 0.25 * HEIGHT


def test_a_streakline_reaches_as_far_as_the_stream_has_run(wakeline):
    uniform = ["body={}", "probe={}", "boundary={}", "domain.periodic=[x, y]"]
    uniform += ["initial.velocity=[1, 0]", "output.picture_range=[-9, 9]"]
    uniform += ["output.picture_size=[1600, 600]", "time={end=0.55}"]
    wakeline("run", *wakeline.stable(*uniform, "tracer.dye.at=[0.55, 0.1]"), "--out", "out")
    decode = ["ffmpeg", "-v", "error", "-i", wakeline.folder / "out/wake.png", "-f", "rawvideo"]
    grey = subprocess.check_output([*decode, "-pix_fmt", "gray", "-"])
    page = np.frombuffer(grey, np.uint8).reshape(600, 1600)
    rows, columns = (np.flatnonzero((page == 248).sum(axis=axis) > 200) for axis in (1, 0))
    down, along = np.nonzero(page[np.ix_(rows, columns)] < 150)
    assert 2.2 * along.min() / len(columns) == pytest.approx(0.55, abs=0.01)
    assert 2.2 * along.max() / len(columns) == pytest.approx(1.1, abs=0.01)
    assert 0.41 * (1 - down.mean() / len(rows)) == pytest.approx(0.1, abs=0.005)


def test_a_body_is_red_where_the_stream_meets_it(wakeline):
    def redness(camera):
        ball = "output.picture_box={center=[1.2, 1.3, 0.8], size=[1, 1, 1]}"
        settings = [SMALL, ball, "output.vortex_level=1e9", f"output.camera={camera}"]
        wakeline("run", *tunnel(wakeline, *settings), "--out", "out", "--overwrite")
        red, _, blue = frames_of(wakeline.folder / "out/vortices.png")[0, HEIGHT // 2, WIDTH // 2]
        return red - blue

    assert redness([-1, 0, 0]) > redness([0, -1, 0]) + 40
    assert "among their vortices" in (wakeline.folder / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("output.picture_range=[1, 1]", "with the lower first"),
        ("output.picture_range=[1]", "with the lower first"),
        ("output.picture_size=[640.5, 480]", "two whole numbers"),
        ("output.picture_size=[100000, 480]", "from 128 to 7680"),
        (
            "output.picture_box={center=[9, 0.2], size=[1, 1]}",
            "no whole cell of the domain along x",
        ),
        ("output.video_shows=vortices", "a plane flow has no vortices to film"),
        ("output.camera=[1, 1, 1]", "in three dimensions"),
        ("output.picture_box.center=[1, 0.2]", "needs size"),
        ("tracer.dye.at=[-1, 0.2]", "tracer.dye.at is outside the domain"),
        ("tracer.dye.from=[1, 0.2]", "needs to beside it"),
    ],
)
def test_a_mistake_is_refused_with_its_remedy(wakeline, setting, words):
    assert words in wakeline("check", *wakeline.channel(setting), expect=2).stderr
