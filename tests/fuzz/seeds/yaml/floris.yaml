farm: {layout_x: [0, 500], layout_y: [0, 0], turbine_type: [small]}
rotor_diameter: 80
power_thrust_table:
  ref_air_density: 1.2
  wind_speed: [4, 12, 25]
  power: [60, 1800, 2000]
  thrust_coefficient: [0.8, 0.6, 0.1]
