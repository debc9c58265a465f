"""A case of each solver that takes a moment."""

import wakeline


def lattice():
    case = wakeline.example("channel-cylinder")
    case["fluid"] = {"density": 1.0, "reynolds": 40}
    case["domain"] = {"size": [1.0, 0.41], "spacing": 0.01}
    case["boundary"]["x_min"]["ramp"] = 0.1
    case["lattice"] = {"speed": 0.05}
    case["time"] = {"steps": 600}
    case["force"] = {"fan": {"center": [0.7, 0.2], "size": [0.1, 0.2], "acceleration": [0, 0]}}
    return case


def space():
    """A lattice case in three dimensions."""
    sides = {side: {"type": "slip"} for side in ("y_min", "y_max", "z_min", "z_max")}
    return {
        "format": 1,
        "solver": "lattice",
        "fluid": {"density": 1.0, "reynolds": 10},
        "domain": {"size": [4, 2.5, 2], "spacing": 0.125},
        "boundary": sides | {"x_min": {"type": "inlet", "speed": 1}, "x_max": {"type": "outlet"}},
        "reference": {"speed": 1, "length": 0.9, "area": 0.5},
        "lattice": {"speed": 0.05},
        "time": {"steps": 100},
        "body": {"ball": {"shape": "sphere", "center": [1.2, 0.8, 0.9], "diameter": 0.9}},
        "probe": {"back": {"at": [3.0, 1.6, 1.2]}},
        "force": {"fan": {"center": [3, 1.6, 1.2], "size": [0.6] * 3, "acceleration": [0] * 3}},
    }


def wind():
    case = wakeline.example("actuator-disk")
    case["domain"] = {"size": [640, 400, 320], "spacing": 20}
    case["time"] = {"step": 1, "steps": 30}
    case["turbine"]["disk"]["hub"] = [240, 200, 160]
    case["probe"] = {"back": {"at": [400, 200, 160]}}
    case["force"] = {"fan": {"center": [500, 200, 160], "size": [60] * 3, "acceleration": [0] * 3}}
    return case


def water():
    case = wakeline.example("floor")
    case["domain"]["spacing"] = 0.06
    case["time"] = {"step": 1 / 60, "steps": 30}
    case["probe"] = {"back": {"at": [4.0, 2.8]}}
    return case


def hill():
    case = wind()
    case["terrain"] = {"height": "30 * exp(-((x - 250)^2 + (y - 200)^2) / 100^2)"}
    return case


def towed():
    """With a body that `set_body` moves."""
    case = lattice()
    motion = {"type": "external", "max_offset": {"y": 0.05}, "max_speed": 1}
    case["body"]["cylinder"]["motion"] = motion
    return case


SOLVERS = [lattice, space, wind, water]


def state(simulation):
    summary = simulation.summary()
    del summary["performance"]
    return summary
