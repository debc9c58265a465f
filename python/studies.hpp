#pragma once

#include <nanobind/nanobind.h>

namespace wakeline {

void bind_studies(nanobind::module_& module);

}  // namespace wakeline
