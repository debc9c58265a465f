// Compiled once for each instruction set.
#include "wakeline/exec/simd_loops.hpp"
#include "wakeline/water/kernels/bloom.hpp"
#include "wakeline/water/kernels/picture.hpp"

using namespace wakeline::water;

WAKELINE_PLANE_LOOP(HalveBloom);
WAKELINE_PLANE_LOOP(Blur);
WAKELINE_PLANE_LOOP(EnlargeGlow);
WAKELINE_PLANE_LOOP(ComposePicture);
