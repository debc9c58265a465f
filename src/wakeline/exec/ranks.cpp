#include "wakeline/exec/ranks.hpp"

#include <algorithm>
#include <exception>

#include "wakeline/core/error.hpp"

namespace wakeline::exec {

std::uint64_t Ranks::sum(std::uint64_t value) const {
  sum(std::span(&value, 1));
  return value;
}

void Ranks::add_up(std::span<double> values) const {
  std::vector<double> all(count_ * values.size());
  std::ranges::copy(values, all.data() + index_ * values.size());
  combine(all);
  std::ranges::fill(values, 0);
  for (std::size_t i = 0; i < all.size(); ++i) values[i % values.size()] += all[i];
}

std::string Ranks::first_text(std::string text) const {
  std::vector<std::uint64_t> lengths(count_);
  lengths[index_] = text.size();
  combine(lengths);
  const auto first = std::ranges::find_if(lengths, [](auto length) { return length > 0; });
  if (first == lengths.end()) return text;
  text.resize(*first);
  broadcast(static_cast<int>(first - lengths.begin()), std::as_writable_bytes(std::span(text)));
  return text;
}

void Ranks::on_root(const std::function<void()>& work) const {
  enum Outcome : std::uint64_t { done, bad_input, failed };
  std::uint64_t outcome = done;
  std::exception_ptr failure;
  Location where;
  std::string cause, remedy;
  try {
    if (is_root()) work();
  } catch (const InputError& error) {
    outcome = bad_input;
    failure = std::current_exception();
    where = error.where();
    cause = error.cause();
    remedy = error.remedy();
  } catch (const std::exception& error) {
    outcome = failed;
    failure = std::current_exception();
    cause = error.what();
  }
  outcome = sum(outcome);
  if (outcome == done) return;

  where = {first_text(where.file), int(sum(where.line)), int(sum(where.column))};
  cause = first_text(cause);
  remedy = first_text(remedy);
  if (failure) std::rethrow_exception(failure);
  if (outcome == bad_input) throw InputError(where, cause, remedy);
  throw Error(cause);
}

}  // namespace wakeline::exec
