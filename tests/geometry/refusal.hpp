#pragma once

#include <string>

#include "wakeline/core/error.hpp"

namespace wakeline::test {

/// The message of the InputError that `action` throws, or "accepted".
template <class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace wakeline::test
