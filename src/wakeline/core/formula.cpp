#include "wakeline/core/formula.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <utility>

namespace wakeline {

class Formula::Expression {
 public:
  Expression(std::string text, Location where) : text_(std::move(text)), where_(std::move(where)) {
    if (text_.size() > max_length) {
      throw InputError(where_, fmt::format("the formula has over {} characters", max_length),
                       "shorten it");
    }
    try {
      parse();
    } catch (const mu::ParserError& error) {
      throw invalid(error.GetMsg());
    }
  }
  Expression(const Expression& other) : Expression(other.text_, other.where_) {}
  Expression& operator=(const Expression&) = delete;

  double operator()(const Vec3& point, double time, double ground) {
    x_ = point.x();
    y_ = point.y();
    z_ = point.z();
    h_ = ground;
    t_ = time;
    const double value = parser_.Eval();
    if (!std::isfinite(value)) {
      const std::string height = z_ != 0 ? fmt::format("z = {:g}, ", z_) : "";
      throw InputError(where_,
                       fmt::format("the formula \"{}\" gives {} at x = {:g}, y = {:g}, {}t = {:g}",
                                   text_, value, x_, y_, height, t_),
                       "make it finite wherever it applies, for the whole run");
    }
    return value;
  }

  const std::string& text() const { return text_; }
  const std::string& variables() const { return variables_; }

 private:
  void parse() {
    parser_.ClearConst();
    parser_.DefineConst("pi", std::numbers::pi);
    parser_.DefineVar("x", &x_);
    parser_.DefineVar("y", &y_);
    parser_.DefineVar("z", &z_);
    parser_.DefineVar("t", &t_);
    parser_.DefineVar("h", &h_);
    parser_.SetExpr(text_);
    parser_.Eval();
    // muparser would take "1,5" as a list that ends in 5, and "y = 1" as an assignment.
    if (parser_.GetNumResults() != 1) throw invalid("it has a comma outside a function's brackets");
    if (assigns()) throw invalid("it has a single '='; compare with '=='");
    for (const auto& variable : parser_.GetUsedVar()) variables_ += variable.first;
  }

  bool assigns() const {
    for (std::size_t at = text_.find('='); at != std::string::npos; at = text_.find('=', at + 1)) {
      const bool compares =
          text_[at + 1] == '=' ||
          (at > 0 && std::string_view("=<>!").find(text_[at - 1]) != std::string::npos);
      if (!compares) return true;
    }
    return false;
  }

  InputError invalid(const std::string& reason) const {
    return {where_, fmt::format("cannot read the formula \"{}\": {}", text_, reason),
            "use numbers, x, y, z, t, pi, + - * / ^ and functions such as sin, exp, sqrt and min"};
  }

  std::string text_;
  Location where_;
  std::string variables_;
  mu::Parser parser_;
  double x_ = 0, y_ = 0, z_ = 0, t_ = 0, h_ = 0;
};

Formula::Formula(double constant) : constant_(constant) {}

Formula::Formula(const std::string& text, Location where)
    : expression_(std::make_unique<Expression>(text, std::move(where))) {
  if (expression_->variables().empty()) {
    constant_ = (*expression_)({}, 0, 0);
    expression_.reset();
  }
}

Formula::Formula(const Formula& other)
    : constant_(other.constant_),
      shift_(other.shift_),
      expression_(other.expression_ ? std::make_unique<Expression>(*other.expression_) : nullptr) {}

Formula::Formula(Formula&& other) noexcept = default;

Formula& Formula::operator=(Formula other) noexcept {
  constant_ = other.constant_;
  shift_ = other.shift_;
  expression_ = std::move(other.expression_);
  return *this;
}

Formula::~Formula() = default;

double Formula::operator()(Vec2 point, double time) const {
  return at({point.x(), point.y(), 0}, time);
}

double Formula::at(const Vec3& point, double time, double ground) const {
  return expression_ ? (*expression_)(point - shift_, time, ground) : constant_;
}

Formula Formula::shifted(const Vec3& by) const {
  Formula moved = *this;
  moved.shift_ += by;
  return moved;
}

bool Formula::uses(char variable) const {
  return expression_ && expression_->variables().find(variable) != std::string::npos;
}

std::string Formula::text() const {
  return expression_ ? expression_->text() : fmt::format("{}", constant_);
}

}  // namespace wakeline
