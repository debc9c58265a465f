wakeline_layer(case
  SOURCES actuation.cpp advice.cpp bands.cpp boundaries.cpp case.cpp comments.cpp
          common_keys.cpp conform.cpp continuation.cpp drag_axis.cpp duct.cpp faults.cpp folder.cpp
          inputs.cpp lattice_case.cpp lattice_keys.cpp lattice_speed.cpp misread_tables.cpp motions.cpp
          names.cpp node.cpp numerics.cpp overrides.cpp
          paths.cpp placement.cpp reference_page.cpp resolution.cpp sampling.cpp scales.cpp
          schema.cpp shapes.cpp sound.cpp speeds.cpp springs.cpp time_table.cpp timing.cpp
          toml_text.cpp travel.cpp validity.cpp values.cpp variations.cpp wording.cpp
          table/column_table.cpp table/fields.cpp table/header.cpp table/heading.cpp
          table/number_style.cpp table/units.cpp table/unread_columns.cpp
          wind/air.cpp wind/curves.cpp wind/decks.cpp wind/height_file.cpp wind/layout.cpp wind/records.cpp
          wind/rotors.cpp wind/site.cpp wind/siting.cpp wind/time_step.cpp wind/turbine_keys.cpp
          wind/wind_case.cpp wind/wind_keys.cpp wind/wind_mesh.cpp
          water/recording.cpp water/water_case.cpp water/water_keys.cpp
  PUBLIC wakeline_lattice wakeline_water wakeline_wind
  PRIVATE tomlplusplus::tomlplusplus)
wakeline_cold(wakeline_case)
