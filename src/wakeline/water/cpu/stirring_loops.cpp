// Compiled once for each instruction set.
#include "wakeline/exec/simd_loops.hpp"
#include "wakeline/water/kernels/obstacles.hpp"
#include "wakeline/water/kernels/vorticity.hpp"

using namespace wakeline::water;

WAKELINE_PLANE_LOOP(Draw);
WAKELINE_PLANE_LOOP(Splat);
WAKELINE_PLANE_LOOP(AddRipple);
WAKELINE_PLANE_LOOP(Wash);
WAKELINE_PLANE_LOOP(DriftSurface);
WAKELINE_PLANE_LOOP(DriftFoam);
WAKELINE_PLANE_LOOP(Propagate);
WAKELINE_PLANE_LOOP(CoupleRipples);
WAKELINE_PLANE_LOOP(Curl);
WAKELINE_PLANE_LOOP(ConfineVorticity);
WAKELINE_PLANE_LOOP(ImmerseBlob);
WAKELINE_PLANE_LOOP(ImmerseMask);
