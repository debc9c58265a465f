"""A feedback controller: two jets push against the cross-flow that a probe sees in the wake."""

import wakeline

GAIN = 0.02  # m²/s of flow rate for each m/s
LIMIT = 0.01  # m²/s

case = wakeline.example("channel-cylinder")
case["domain"]["spacing"] = 0.005
case["time"] = {"end": 14}
case["body"]["cylinder"]["jet"] = {
    "top": {"angle": 90, "arc": 20, "flow_rate": 0},
    "bottom": {"angle": -90, "arc": 20, "flow_rate": 0},
}
simulation = wakeline.Simulation(case)
simulation.add_probe("wake", at=(0.28, 0.2))
simulation.run_until(8)

while simulation.time < 14:
    flow_rate = min(max(-GAIN * simulation.probe("wake").uy, -LIMIT), LIMIT)
    simulation.set_jet("cylinder", "top", flow_rate)
    simulation.set_jet("cylinder", "bottom", -flow_rate)
    simulation.run(16)

series = simulation.series("cylinder")
for name, start in {"free": 6, "controlled": 12}.items():
    window = (series["time"] > start) & (series["time"] <= start + 2)
    print(f"{name}: rms Cl {series['cl'][window].std():.3f}, Cd {series['cd'][window].mean():.3f}")
simulation.plot("vorticity").figure.savefig("controlled.png")  # type: ignore[union-attr]
