// Compiled once for each instruction set.
#include "wakeline/water/cpu/shading_sweep.hpp"
#include "wakeline/water/kernels/bloom.hpp"

using namespace wakeline::water;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WAKELINE_PICTURE_LOOP(Kernel)                                           \
  template void wakeline::exec::plane_loop<                                     \
      float, Kernel, wakeline::exec::InstructionSet::WAKELINE_INSTRUCTION_SET>( \
      const void*, const Range&, int, double*)
// NOLINTEND(bugprone-macro-parentheses)

WAKELINE_PICTURE_LOOP(Resample);
WAKELINE_PICTURE_LOOP(SumSwellRows);
WAKELINE_PICTURE_LOOP(RaiseSurface);
WAKELINE_PICTURE_LOOP(BlurLensAcross);
WAKELINE_PICTURE_LOOP(FindPotential);
WAKELINE_PICTURE_LOOP(FindLayers);
WAKELINE_PICTURE_LOOP(CastRodShadow);
WAKELINE_PICTURE_LOOP(HalveBloom<float>);
WAKELINE_PICTURE_LOOP(Blur<float>);
WAKELINE_PICTURE_LOOP(EnlargeGlow<float>);
WAKELINE_PICTURE_LOOP(PackLayers);
WAKELINE_PICTURE_LOOP(ShadeWater);
WAKELINE_PICTURE_LOOP(LayDecks);
WAKELINE_PICTURE_LOOP(DrawRod);
