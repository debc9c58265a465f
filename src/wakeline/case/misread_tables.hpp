#pragma once

#include "wakeline/case/case.hpp"

namespace wakeline::cases {

/// For a run with a checkpoint before format 3, which left some columns unread and took heights for
/// x, y and z in metres. Throws InputError if a table of the case now gives it other physics.
void require_tables_read_alike(const Case& now);

}  // namespace wakeline::cases
