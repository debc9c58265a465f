"""A lattice case in three dimensions that takes a moment."""

import itertools

import numpy as np

# Its 20 rows along y are cut at 10; at 6 and 13; or at 4, 8, 12 and 16.
TUNNEL = """
format = 1
solver = "lattice"
fluid = { density = 1.0, reynolds = 10 }
domain = { size = [4, 2.5, 2], spacing = 0.125 }
reference = { speed = 1, length = 0.75, area = 0.5 }
lattice.speed = 0.05
time = { steps = 120, average_from = 0.3 }
body.ball = { shape = "sphere", center = [1.2, 1.3, 0.8], diameter = 0.9 }
body.gem = { shape = "mesh", path = "gem.obj", center = [2.6, 0.9, 1.2], scale = 0.4 }
probe.cut.at = [2.0, 1.25, 0.6]
probe.corner.at = [3.3, 2.0, 1.5]

[boundary]
x_min = { type = "inlet", speed = 1, ramp = 0.1 }
x_max.type = "outlet"
y_min.type = "wall"
y_max.type = "slip"
z_min.type = "wall"
z_max.type = "slip"
"""


def write_obj(file, triangles):
    lines = [f"v {x} {y} {z}" for x, y, z in np.reshape(triangles, (-1, 3))]
    lines += [f"f {n + 1} {n + 2} {n + 3}" for n in range(0, len(lines), 3)]
    file.write_text("\n".join(lines) + "\n")


def binary_stl(triangles):
    records = np.zeros(len(triangles), [("normal", "<f4", 3), ("at", "<f4", (3, 3)), ("", "<u2")])
    records["at"] = triangles
    return bytes(80) + len(triangles).to_bytes(4, "little") + records.tobytes()


def octahedron():
    """With its corners at 1 on the axes, and half of its faces turned inward."""
    return np.array([np.diag(signs) for signs in itertools.product((1.0, -1.0), repeat=3)])


def tunnel(wakeline, *settings):
    """The arguments that select it, with overrides, on one CPU thread."""
    (wakeline.folder / "tunnel.toml").write_text(TUNNEL)
    write_obj(wakeline.folder / "gem.obj", octahedron())
    overrides = [word for setting in settings for word in ("--set", setting)]
    return ["tunnel.toml", *overrides, "--device", "cpu", "--threads", 1]
