# For systems without apt, and users without root:
#   conda env create -f environment.yml && conda activate wakeline && make demo
name: wakeline
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools
  - c-compiler
  - cmake>=3.22
  - cxx-compiler
  - make
  - ninja
  - pkg-config
  - sysroot_linux-64=2.17  # so that the program runs on any cluster
  # Libraries
  - assimp>=5.2
  - cairo
  - cli11
  - fftw
  - fmt
  - fonts-conda-forge
  - geos>=3.10
  - hdf5
  - libboost-devel
  - libgdal-core  # loaded at run time, for maps
  - libjpeg-turbo
  - libpng
  - muparser
  - nlohmann_json
  - openmpi
  - pugixml
  - three.js=122
  - tomlplusplus
  - xsimd
  - xxhash
  - yaml-cpp
  # Named by cairo's pkg-config file
  - expat
  - xorg-xorgproto
  - zlib
  # Tests
  - ffmpeg
  - gmock
  - gtest
  - python=3.12
  - rapidcheck
