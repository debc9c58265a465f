wakeline_layer(validation
  SOURCES atmosphere_cases.cpp history.cpp lattice_cases.cpp ledger_cases.cpp motion_cases.cpp
          validation.cpp wind_cases.cpp
  PUBLIC wakeline_run wakeline_examples)
set_target_properties(wakeline_validation PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(wakeline_validation PRIVATE -O1)
