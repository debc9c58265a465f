#include "wakeline/exec/host_device.hpp"
#include "wakeline/wind/device/launcher.hpp"

namespace wakeline::wind {

template std::unique_ptr<Backend> make_device_backend(const Part&, exec::HostDevice&);

}  // namespace wakeline::wind
