#include "wakeline/exec/fft.hpp"

#include <fftw3.h>

#include "wakeline/core/fftw_planner.hpp"

namespace wakeline::exec {
namespace {

template <class Complex, class Plan>
std::shared_ptr<void> make_plan(auto plan_many, void (*destroy)(Plan), const FftShape& shape,
                                void* in, void* out, int sign) {
  const std::scoped_lock making(fftw_planner);
  return {plan_many(1, &shape.length, shape.count, static_cast<Complex*>(in), nullptr, shape.stride,
                    shape.distance, static_cast<Complex*>(out), nullptr, shape.stride,
                    shape.distance, sign, FFTW_ESTIMATE | FFTW_DESTROY_INPUT),
          [destroy](Plan plan) {
            const std::scoped_lock destroying(fftw_planner);
            destroy(plan);
          }};
}

}  // namespace

Fft::Fft(const FftShape& shape, void* in, void* out) : precision_(shape.precision) {
  const auto plan = [&](int sign) {
    return precision_ == Precision::float32
               ? make_plan<fftwf_complex>(fftwf_plan_many_dft, fftwf_destroy_plan, shape, in, out,
                                          sign)
               : make_plan<fftw_complex>(fftw_plan_many_dft, fftw_destroy_plan, shape, in, out,
                                         sign);
  };
  forward_ = plan(FFTW_FORWARD);
  backward_ = plan(FFTW_BACKWARD);
}

void Fft::operator()(FftDirection direction, void* in, void* out) const {
  void* plan = (direction == FftDirection::forward ? forward_ : backward_).get();
  if (precision_ == Precision::float32) {
    fftwf_execute_dft(static_cast<fftwf_plan>(plan), static_cast<fftwf_complex*>(in),
                      static_cast<fftwf_complex*>(out));
  } else {
    fftw_execute_dft(static_cast<fftw_plan>(plan), static_cast<fftw_complex*>(in),
                     static_cast<fftw_complex*>(out));
  }
}

}  // namespace wakeline::exec
