#pragma once

#include <string>

#include "wakeline/core/error.hpp"

namespace wakeline::test {

/// The message with which `action` is refused.
template <class Action>
std::string verdict_on(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace wakeline::test
