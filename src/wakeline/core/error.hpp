#pragma once

#include <stdexcept>
#include <string>

#pragma GCC visibility push(default)
namespace wakeline {

/// A place in the user's input. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::string file;  ///< a path, or the argument that gave the value
  int line = 0;
  int column = 0;
};

/// The base of everything Wakeline throws.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A case, file or argument that the user must change. `what()` reads like a compiler's message:
///
///     cylinder.toml:14:9: error: <cause>
///       help: <remedy>
class InputError : public Error {
 public:
  InputError(Location where, std::string cause, std::string remedy);

  const Location& where() const { return where_; }
  const std::string& cause() const { return cause_; }
  const std::string& remedy() const { return remedy_; }

 private:
  Location where_;
  std::string cause_;
  std::string remedy_;
};

/// The flow has left the range in which the method holds. `what()` gives time, place and cause.
class DivergenceError : public Error {
 public:
  using Error::Error;
};

/// A step was left half done, so the simulation's state is unknown and it can only be destroyed.
class UnusableError : public Error {
 public:
  using Error::Error;
};

}  // namespace wakeline
#pragma GCC visibility pop
