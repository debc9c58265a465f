layouts:
  - coordinates: {x: [0, 500], y: [0, 0]}
    turbine_types: [0, 0]
turbines: &small
  performance:
    rated_power: 2.0e6
    rated_wind_speed: 13
    cutin_wind_speed: 4
    cutout_wind_speed: 25
    Ct_curve: {Ct_values: [0.8, 0.1], Ct_wind_speeds: [4, 25]}
  rotor_diameter: 80
turbine_types:
  0: {<<: *small, hub_height: 70}
