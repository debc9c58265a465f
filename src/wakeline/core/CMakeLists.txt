wakeline_layer(core
  SOURCES error.cpp formula.cpp text_file.cpp
  PUBLIC fmt::fmt
  PRIVATE PkgConfig::muparser PkgConfig::fftw)
