wakeline_layer(validation
  SOURCES atmosphere_cases.cpp free_body_cases.cpp history.cpp
          interface_steps.cpp lattice_cases.cpp ledger_cases.cpp
          motion_cases.cpp outcome.cpp precursor.cpp site_cases.cpp space_cases.cpp stream_cases.cpp
          validation.cpp wake_cases.cpp water_cases.cpp wind_cases.cpp
  PUBLIC wakeline_run wakeline_examples)
wakeline_cold(wakeline_validation)
