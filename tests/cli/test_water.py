import json
import os
import shutil
import signal
import socket
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pythontuio import Blob, Cursor, Object, TuioServer

SMALL = ["domain.cells=192", "time.end=3", "probe.wake.at=[4, 2.7]"]


def run(wakeline, out, *settings, options=(), **more):
    case = wakeline.case("rowing", *SMALL, *settings)
    return wakeline("run", *case, "--out", out, "--device", "cpu", *options, **more)


def padded(text):
    return text.encode() + b"\0" * (4 - len(text) % 4)


def osc(name, types, *values):
    arguments = struct.pack(">" + types, *values)
    return padded(f"/wakeline/{name}") + padded("," + types) + arguments


def bundle(*messages):
    parts = (struct.pack(">i", len(message)) + message for message in messages)
    return padded("#bundle") + struct.pack(">q", 1) + b"".join(parts)


@pytest.fixture
def taken_port():
    with socket.socket(type=socket.SOCK_DGRAM) as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder


def write_events(wakeline, seconds, rate):
    """Random, violent input, and the setting that plays it."""
    random = np.random.default_rng(1)
    kinds = ["pointer", "oar", "ripple", "draw", "erase", "lift", "clear", "blob"]
    shares = [0.35, 0.35, 0.05, 0.01, 0.01, 0.025, 0.005, 0.2]
    count = seconds * rate
    columns = [
        np.arange(count) / rate,
        random.choice(kinds, count, p=shares),
        random.integers(0, 8, count),
        *random.uniform(-0.05, 1.05, (2, count)).round(3),
        np.exp(random.uniform(-3, 5, count)).round(2),
        *random.integers(-400, 400, (2, count)),
        *np.exp(random.uniform(-4, 2, (2, count))).round(2),
    ]
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    file = wakeline.folder / "storm.csv"
    file.write_text("time,event,id,x,y,power,roll,azimuth,width,height\n" + "\n".join(rows))
    return f"input.path='{file}'"


def test_frames_fields_and_summary(wakeline):
    assert "cells a step" in wakeline("check", *wakeline.case("floor")).stdout
    run(wakeline, "out")
    summary = wakeline.summary("out")
    assert (summary["solver"], summary["cells"], summary["steps"]) == ("water", [192, 108], 180)
    assert -1.2 < summary["probes"]["wake"]["ux"]["mean"] < 0, "a wake is slower than the carrier"
    frames = wakeline.files("out", "fields/*.png")
    assert len(set(frames.values())) == 7
    picture = (wakeline.folder / "out/wake.png").read_bytes()
    assert picture == frames["fields/water_000000180.png"]
    assert struct.unpack(">ii", picture[16:24]) == (768, 432)
    assert wakeline.size("out/fields/flow_000000180.vti") > 192 * 108 * 7 * 4


def test_a_replay_has_the_same_bits_on_any_threads_and_after_a_restart(wakeline):
    storm = [write_events(wakeline, 3, 200), "output.events=true"]
    run(wakeline, "one", *storm, options=["--threads", 1])
    run(wakeline, "three", *storm, options=["--threads", 3])
    run(wakeline, "resumed", *storm, "time.end=1.15")
    run(wakeline, "resumed", *storm, options=["--resume"])
    assert wakeline.summary("one")["events"]["off_floor"] > 0
    assert wakeline.results("three") == wakeline.results("one") == wakeline.results("resumed")


def test_live_input_is_recorded_and_replays_to_the_bit(wakeline, taken_port):
    address = taken_port.getsockname()
    live = [f"input.osc_port={address[1]}", "output.events=true", "output.pictures_every=0.1"]
    assert "cannot listen" in run(wakeline, "live", *live, expect=2).stderr
    taken_port.close()

    case = wakeline.case("rowing", *SMALL, *live, "time.end=inf")
    process = wakeline.start("run", *case, "--out", "live", "--device", "cpu")

    def wait_for_a_frame():
        count = len(wakeline.files("live", "fields/*.png"))
        frames = (wakeline.folder / "live/fields").glob
        assert wakeline.wait_until(process, lambda: len(list(frames("*.png"))) > count + 1)

    packets = [
        osc("pointer", "iff", 1, 0.2, 0.2),
        bundle(osc("pointer", "fddf", 1, 0.3, 0.25, 2), osc("ripple", "ff", 0.5, 0.9)),
        osc("blob", "ifffff", 4, 0.3, 0.7, 0.6, 0.3, 40),
        osc("oar", "ifffff", 2, 0.6, 0.1, 1, 10, 80),
        bundle(bundle(osc("draw", "iff", 3, 0.1, 0.6)), osc("draw", "iff", 3, 0.2, 0.9)),
        bundle(osc("pointer", "iff", 1, float("nan"), 0), osc("pointer", "iff", 1, 640, 480)),
        bundle(osc("pointer", "if", 1, 0.5), osc("splash", ""), b"junk"),
    ]
    with socket.socket(type=socket.SOCK_DGRAM) as tracker:
        for packet in packets:
            wait_for_a_frame()
            tracker.sendto(packet, address)
    wait_for_a_frame()
    process.send_signal(signal.SIGINT)
    said = wakeline.finish(process, expect=130).stderr
    assert "events were dropped" in said
    assert said.count('"/wakeline/splash" was dropped') == 1

    summary = wakeline.summary("live")
    assert sum("/wakeline/pointer" in warning for warning in summary["warnings"]) == 1
    assert list(summary["events"].values()) == [7, 3, 1, 1, 0]
    recording = f"input.path='{wakeline.folder}/live/events.csv'"
    run(wakeline, "replay", recording, f"time.steps={summary['steps']}")
    assert wakeline.summary("replay")["state_hash"] == summary["state_hash"]


def test_a_tuio_tracker_is_heard_replays_to_the_bit_and_leaves_nothing(wakeline, taken_port):
    address = taken_port.getsockname()
    taken_port.close()
    live = [f"input.{key}_port={address[1]}" for key in ("osc", "tuio")]
    live += ["input.tuio_timeout=0.3", "output.events=true", "output.checkpoint_every=0.1"]
    case = wakeline.case("rowing", *SMALL, *live, "time.end=inf")
    process = wakeline.start("run", *case, "--out", "live", "--device", "cpu")
    log = wakeline.folder / "live/events.csv"
    assert wakeline.wait_until(process, log.exists)

    tracker = TuioServer(*address)
    cursor, tangible, blob = Cursor(1), Object(2), Blob(3)
    cursor.position, tangible.position, blob.position = (0.25, 0.25), (0.5, 0.125), (0.75, 0.875)
    blob.dimension, blob.angle = (0.125, 0.0625), np.pi / 6
    tracker.cursors.append(cursor)
    tracker.objects.append(tangible)
    tracker.blobs.append(blob)
    tracker.send_bundle()
    assert wakeline.wait_until(process, lambda: log.read_text().count("lift") == 3)
    process.send_signal(signal.SIGINT)
    assert "dropped" not in wakeline.finish(process, expect=130).stderr

    rows = [line.split(",") for line in log.read_text().splitlines()[1:]]
    heard = {(row[1], float(row[3]), float(row[4])) for row in rows[:-3]}
    assert heard == {("pointer", 0.25, 0.75), ("pointer", 0.5, 0.875), ("blob", 0.75, 0.125)}
    shape = next(row[7:] for row in rows if row[1] == "blob")
    assert list(map(float, shape)) == pytest.approx([-30, 9.6 / 8, 5.4 / 16])
    summary = wakeline.summary("live")
    run(wakeline, "replay", f"input.path='{log}'", f"time.steps={summary['steps']}")
    assert wakeline.summary("replay")["state_hash"] == summary["state_hash"]


def test_a_stored_run_and_its_recording_of_format_1_open(wakeline, tmp_path):
    shutil.copytree(Path(__file__).parent / "stored/water-run-format-2", tmp_path / "stored")
    before = wakeline.summary("stored")
    resume = ["run", "stored/case.toml", "--out", "stored", "--resume", "--device", "cpu"]
    assert "(step 14)" in wakeline(*resume).stderr
    for key in ("state_hash", "events", "probes"):
        assert wakeline.summary("stored")[key] == before[key]
    wakeline(*resume, "--set", "time.steps=30")
    assert wakeline.summary("stored")["events"]["accepted"] == 6
    rows = (tmp_path / "stored/events.csv").read_text().splitlines()
    assert [row.count(",") for row in rows] == [7] * 7, "the recording keeps its columns"


def test_video_has_a_frame_a_step(wakeline):
    out = "a: -b; $c"
    run(wakeline, out, "output.video=true", "output.picture_size=[197, 128]", "time.steps=20")
    probe = ["ffprobe", "-count_frames", "-show_streams", "-of", "json"]
    video = wakeline.folder / out / "video.mp4"
    stream = json.loads(subprocess.check_output([*probe, video]))["streams"][0]
    assert (stream["width"], stream["nb_read_frames"], stream["r_frame_rate"]) == (
        198,
        "20",
        "60/1",
    )
    assert stream["codec_name"] == "h264"

    kept = wakeline.files(out)
    bare = {"options": ["--overwrite"], "env": {"PATH": ""}, "expect": 2}
    assert "install ffmpeg" in run(wakeline, out, "output.video=true", **bare).stderr
    assert wakeline.files(out) == kept


def quarters(wakeline, name, mode="RGB"):
    """An image that is red and green above, and blue and white below."""
    corners = np.uint8([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]])
    image = Image.fromarray(corners).resize((64, 36), Image.Resampling.NEAREST)
    image.convert(mode).save(wakeline.folder / name)
    return wakeline.folder / name


def test_images_lie_on_the_bed_and_on_a_hull_and_are_kept_with_the_results(wakeline):
    bed, deck = quarters(wakeline, "bed.jpg"), quarters(wakeline, "deck.png", "P")
    raft = f"{{shape='rectangle', center=[4.8, 2.7], size=[2, 1], angle=90, image='{deck}'}}"
    looks = [f"bed.image='{bed}'", f"body.hull={raft}", "rower={}", "output.palette=off"]
    run(wakeline, "out", *looks, "time.steps=1")
    picture = np.array(Image.open(wakeline.folder / "out/wake.png"))

    def colors(*places):
        return [tuple(picture[432 - int(80 * y), int(80 * x)] > 70) for x, y in places]

    expected = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)]
    assert colors((2, 4), (8, 4), (2, 1), (8, 1)) == expected
    assert colors((4.55, 2.2), (4.55, 3.2), (5.05, 2.2), (5.05, 3.2)) == expected

    bed.unlink()
    deck.unlink()
    wakeline("run", "out/case.toml", "--out", "again", "--device", "cpu")
    assert wakeline.files("again", "wake.png") == wakeline.files("out", "wake.png")


@pytest.mark.parametrize("name", ["bed.png", "bed.jpg"])
def test_a_cut_or_huge_image_is_refused_by_name(wakeline, name):
    file = quarters(wakeline, name)
    file.write_bytes(file.read_bytes()[:-40])
    refusal = run(wakeline, "out", f"bed.image='{file}'", expect=2).stderr
    assert name in refusal
    assert "export it again" in refusal
    Image.new("L", (8200, 1)).save(file)
    assert "at most 8192" in run(wakeline, "out", f"bed.image='{file}'", expect=2).stderr


def test_a_jpeg_with_stray_bytes_is_read_as_viewers_read_it(wakeline):
    file = quarters(wakeline, "bed.jpg")
    run(wakeline, "clean", f"bed.image='{file}'", "time.steps=1")
    file.write_bytes(file.read_bytes().replace(b"\xff\xda", bytes(16) + b"\xff\xda", 1))
    run(wakeline, "stray", f"bed.image='{file}'", "time.steps=1")
    assert wakeline.files("stray", "wake.png") == wakeline.files("clean", "wake.png")


def test_ranks_are_refused(wakeline, mpirun):
    assert "one process" in run(wakeline, "out", launcher=mpirun(2), expect=2).stderr


@pytest.mark.slow
def test_an_hour_of_violent_input_stays_bounded_in_flat_memory(wakeline):
    storm = [write_events(wakeline, 3600, 120), "domain.cells=96", "output.pictures_every=true"]
    case = wakeline.case("rowing", *storm, "time.end=3600")
    process = wakeline.start("run", *case, "--out", "out", "--device", "cpu")
    # The first checkpoint sets up its library, once.
    assert wakeline.wait_until(process, (wakeline.folder / "out/checkpoint/state.h5").exists)
    pages = []
    for written in (wakeline.size("out/monitor.csv") + 100_000, 2_000_000):
        assert wakeline.wait_until(process, lambda n=written: wakeline.size("out/monitor.csv") > n)
        pages.append(int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]))
    wakeline.finish(process)
    assert (pages[1] - pages[0]) * os.sysconf("SC_PAGE_SIZE") < 100_000

    monitor = wakeline.table("out/monitor.csv")
    for name, bound in (("wake_energy", 81), ("rms_height", 1)):
        early, late = np.array_split(monitor[name], 2)
        assert monitor[name].max() < bound
        assert late.mean() == pytest.approx(early.mean(), rel=0.2)
