wakeline_layer(core
  SOURCES error.cpp formula.cpp frequency.cpp spline.cpp text_file.cpp
  PUBLIC fmt::fmt
  PRIVATE PkgConfig::muparser PkgConfig::fftw)
