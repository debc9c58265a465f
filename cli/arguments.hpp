#pragma once

#include "commands.hpp"

namespace wakeline::cli {

/// Reads the command line and carries it out.
Exit dispatch(int argc, char** argv, const exec::Ranks& ranks);

}  // namespace wakeline::cli
