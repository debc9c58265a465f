"""A mesh gives the loads of the body that it stands for, however it is spoilt."""

import numpy as np
import pytest

DIAMETER = 0.62035049  # of the sphere-array example


def sphere(splits):
    """Triangles by corner and axis: an octahedron's, split in four again and again."""
    signs = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)
    faces = signs[:, None, :] * np.eye(3)
    for _ in range(splits):
        a, b, c = faces.transpose(1, 0, 2)
        quarters = [(a, a + b, a + c), (b, b + c, a + b), (c, a + c, b + c), (a + b, b + c, a + c)]
        faces = np.concatenate([np.stack(corners, axis=1) for corners in quarters])
        faces /= np.linalg.norm(faces, axis=2, keepdims=True)
    return faces * DIAMETER / 2


def write_stl(file, faces):
    records = np.zeros(len(faces), [("normal", "<f4", 3), ("at", "<f4", (3, 3)), ("more", "<u2")])
    records["at"] = faces
    file.write_bytes(bytes(80) + np.uint32(len(faces)).tobytes() + records.tobytes())


def drag_over_speed(wakeline, name, faces=None):
    """In the array of spheres, off the grid's planes of symmetry."""
    body = f"shape=sphere, diameter={DIAMETER}"
    if faces is not None:
        write_stl(wakeline.folder / f"{name}.stl", faces)
        body = f"shape=mesh, path={name}.stl"
    settings = [
        f"body.ball={{{body}, center=[0.507, 0.489, 0.503]}}",
        "domain.cells=24",
        "probe.gap.at=[0.5, 0, 0]",
        "time={end=0.25}",
        "output={pictures_every=false, fields_every=false, checkpoint_every=false}",
    ]
    options = [word for setting in settings for word in ("--set", setting)]
    wakeline("run", "sphere-array.toml", *options, "--out", name)
    summary = wakeline.summary(name)
    return summary["bodies"]["ball"]["fx"]["last"] / summary["probes"]["gap"]["ux"]["last"]


def test_a_fine_mesh_has_the_drag_of_its_sphere_even_when_spoilt(wakeline):
    wakeline("new", "sphere-array")
    faces = sphere(6)
    whole = drag_over_speed(wakeline, "whole", faces)
    assert whole == pytest.approx(drag_over_speed(wakeline, "exact"), rel=0.003)

    flipped = faces.copy()
    flipped[::2] = flipped[::2, ::-1]
    assert drag_over_speed(wakeline, "flipped", flipped) == pytest.approx(whole, rel=1e-6)
    doubled = np.concatenate([faces, flipped])
    assert drag_over_speed(wakeline, "doubled", doubled) == pytest.approx(whole, rel=1e-6)
    # So many small faces are gone that links do pass through the holes.
    holed = faces[np.random.default_rng(1).random(len(faces)) > 0.005]
    holed_drag = drag_over_speed(wakeline, "holed", holed)
    assert holed_drag != whole
    assert holed_drag == pytest.approx(whole, rel=0.002)
