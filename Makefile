# Shortcuts over the presets in CMakePresets.json.
#
#   make             build build/wakeline
#   make demo        compute the channel cylinder and compare its loads with the published ones
#   make test        run the unit tests, the end-to-end and Python tests, and the quick validation cases
#   make openfast    install OpenFAST in build/openfast, where the program and its tests find it
#   make lint        check the C++, Python, JavaScript and shell code
#   make format      reformat the C++, Python and the studio's page
#   make sanitize    run the unit tests under ASan and UBSan
#   make fuzz        run libFuzzer on each file reader for FUZZ_SECONDS
#   make benchmark   time Wakeline against its peers; ARGS goes to benchmarks/compare.py
#   make bundle      pack build/bundle, which checks the GPU path on a node with only CUDA
#   make wheel       build a Python wheel that carries its libraries, in build/dist
#   make package     build a Debian package, in build/dist
#   make install     install under PREFIX
#   make clean       remove build/
#
# All but `make`, `make openfast`, `make install` and `make clean` first install the packages they lack.
#
# A build suits this machine: it has CUDA if there is a GPU, and the SIMD sets that the processor runs.
# These change that, and last until they are set to AUTO again:
#
#   make WAKELINE_CUDA=ON        with CUDA, or with OFF without, whatever the machine has
#   make WAKELINE_PORTABLE=ON    for every processor and GPU, as where there is a batch scheduler

PREFIX ?= /usr/local
PYTHON ?= python3
FUZZ_SECONDS ?= 600
OPENFAST_VERSION ?= 5.0.0
JOBS ?= $(shell cmake -P scripts/jobs.cmake)

given = $(if $($(1)),-D$(1)=$($(1)))
machine = $(call given,WAKELINE_CUDA) $(call given,WAKELINE_PORTABLE)

# $(call build_preset,PRESET,OPTIONS FOR CMAKE,TARGETS)
define build_preset
@cmake --preset $(1) $(2) || { \
  echo 'If a tool or library is missing: on Debian and Ubuntu, outside conda, "make demo" and' \
       '"make test" install it. Elsewhere, use the conda environment in environment.yml.' >&2; \
  exit 1; }
cmake --build --preset $(1) --parallel $(JOBS) $(if $(3),--target $(3))
endef

.PHONY: all demo test openfast lint format sanitize sanitize-build fuzz benchmark bundle wheel \
        package install clean
# Packages must be in place before the build starts. Ninja brings the parallelism.
.NOTPARALLEL:

all:
	$(call build_preset,default,$(machine))

demo: packages-build
	$(call build_preset,default,$(machine),wakeline_cli)
	build/wakeline validate cylinder --out results/demo --overwrite

test: packages-test build/venv/test/ready
	$(call build_preset,tests,$(machine))
	ctest --preset tests --parallel $(JOBS)
	WAKELINE_PROGRAM="$(CURDIR)/build/wakeline" WAKELINE_BUILD_DIR="$(CURDIR)/build" \
	  build/venv/test/bin/python -m pytest --numprocesses $(JOBS)
	scripts/validate.sh build/wakeline $(JOBS)

openfast:
	scripts/install-conda.sh build/openfast openfast=$(OPENFAST_VERSION)

lint: packages-lint build/venv/lint/ready build/node/ready build/clang-tidy/ready
	scripts/lint.sh check $(JOBS)

format: packages-lint build/venv/lint/ready build/node/ready
	scripts/lint.sh format

sanitize: sanitize-build
	ctest --preset sanitize --parallel $(JOBS)

sanitize-build: packages-sanitize
	$(call build_preset,sanitize)

fuzz: packages-sanitize
	$(call build_preset,fuzz)
	scripts/fuzz.sh $(FUZZ_SECONDS)

benchmark: packages-benchmark build/wavefront build/venv/benchmark/ready
	cmake --preset default $(machine) -DWAKELINE_PYTHON=ON \
	  -DPython_EXECUTABLE="$(CURDIR)/build/venv/benchmark/bin/python"
	cmake --build --preset default --parallel $(JOBS)
	PYTHONPATH=build/python build/venv/benchmark/bin/python benchmarks/compare.py $(ARGS)

bundle: packages-test build/venv/test/ready
	$(call build_preset,tests,-DWAKELINE_CUDA=ON -DWAKELINE_PORTABLE=ON,wakeline_cli device_tests)
	scripts/bundle.sh build

# A wheel cannot carry MPI, which must be the cluster's own.
wheel: packages-package build/venv/wheel/ready
	rm -rf build/wheel/raw
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) build/venv/wheel/bin/python -m pip wheel . --no-deps \
	  --no-build-isolation --wheel-dir build/wheel/raw --config-settings build-dir=build/wheel/tree \
	  --config-settings cmake.define.WAKELINE_MPI=OFF \
	  --config-settings cmake.define.WAKELINE_CUDA=$(or $(WAKELINE_CUDA),AUTO)
	PATH="$(CURDIR)/build/venv/wheel/bin:$$PATH" auditwheel repair --wheel-dir build/dist build/wheel/raw/*.whl

package: packages-package
	$(call build_preset,default,$(call given,WAKELINE_CUDA) -DWAKELINE_PORTABLE=ON)
	cpack --config build/CPackConfig.cmake -B build/dist

install: all
	cmake --install build --prefix "$(PREFIX)"

clean:
	rm -rf build

packages-%:
	@scripts/install-packages.sh $*

build/venv/%/ready: requirements/%.txt
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-compile --requirement $<
	touch $@

build/node/ready:
	scripts/install-conda.sh $(@D) eslint=10 prettier=3 typescript=5.9
	touch $@

# Older releases run every check over the system's headers too, which takes most of their time.
build/clang-tidy/ready:
	scripts/install-conda.sh $(@D) clang-tools=22.1 clang-22 llvm-openmp
	touch $@

# A yardstick, so it takes the flags that are fastest here instead of the project's portable ones.
build/wavefront: benchmarks/wavefront.cpp
	mkdir -p $(@D)
	$(CXX) -std=c++20 -O3 -march=native -fopenmp $< -o $@
