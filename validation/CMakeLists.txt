wakeline_layer(validation
  SOURCES history.cpp lattice_cases.cpp ledger_cases.cpp motion_cases.cpp validation.cpp
  PUBLIC wakeline_run wakeline_examples)
