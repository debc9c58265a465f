// Compiled once for each instruction set.
#include "wakeline/exec/simd_loops.hpp"
#include "wakeline/water/kernels/advection.hpp"
#include "wakeline/water/kernels/pressure.hpp"

using namespace wakeline::water;

WAKELINE_PLANE_LOOP(AdvectVelocity);
WAKELINE_PLANE_LOOP(AdvectDye);
WAKELINE_PLANE_LOOP(Resharpen);
WAKELINE_PLANE_LOOP(FindConductances);
WAKELINE_PLANE_LOOP(FindOpenWater);
WAKELINE_PLANE_LOOP(TakeDivergence);
WAKELINE_PLANE_LOOP(StartRelaxing);
WAKELINE_PLANE_LOOP(Relax);
WAKELINE_PLANE_LOOP(JacobiSweep);
WAKELINE_PLANE_LOOP(RestrictResidual);
WAKELINE_PLANE_LOOP(AddCorrection);
WAKELINE_PLANE_LOOP(TakeProducts);
WAKELINE_PLANE_LOOP(StepPressure);
WAKELINE_PLANE_LOOP(StepResidual);
WAKELINE_PLANE_LOOP(CopyPressure);
WAKELINE_PLANE_LOOP(SubtractGradient);
WAKELINE_PLANE_LOOP(TakeDiagnostics);
