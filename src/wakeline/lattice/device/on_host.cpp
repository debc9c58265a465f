#include "wakeline/lattice/device/device_backend.hpp"

namespace wakeline::lattice {

template std::unique_ptr<Backend> make_device_backend(const Plan&, Precision, exec::HostDevice&);

}  // namespace wakeline::lattice
