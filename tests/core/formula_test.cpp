#include "wakeline/core/formula.hpp"

#include <gmock/gmock.h>

#include <memory>
#include <numbers>
#include <string>

namespace wakeline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

Formula formula_of(const std::string& text) { return {text, {"case.toml", 7, 12}}; }

void expect_refused(const std::string& text, const std::string& cause) {
  EXPECT_THAT(
      [&] { formula_of(text); },
      ThrowsMessage<InputError>(AllOf(StartsWith("case.toml:7:12: error: "), HasSubstr(cause))))
      << text;
}

TEST(Formula, IsANumber) {
  const Formula number = 0.1;
  EXPECT_TRUE(number.is_constant());
  EXPECT_FALSE(number.uses('x'));
  EXPECT_EQ(number({3, 4}, 5), 0.1);
  EXPECT_EQ(number.text(), "0.1");
}

TEST(Formula, TakesPlaceAndTime) {
  const Formula formula = formula_of("x + 10*y + 100*t + z");
  EXPECT_EQ(formula({1, 2}, 3), 321);
  EXPECT_EQ(formula({4, 5}, 6), 654);
  EXPECT_EQ(formula.text(), "x + 10*y + 100*t + z");
}

TEST(Formula, FollowsTheConventionsOfMathematics) {
  EXPECT_EQ(formula_of("-x^2")({3, 0}, 0), -9);
  EXPECT_EQ(formula_of("2^x^2")({3, 0}, 0), 512);
  EXPECT_EQ(formula_of("1/2 + 2.5e-1")({}, 0), 0.75);
  EXPECT_EQ(formula_of("pi")({}, 0), std::numbers::pi);
  EXPECT_DOUBLE_EQ(formula_of("log(exp(t)) + sin(pi/2) + min(x, y)")({5, 4}, 2), 7);
}

TEST(Formula, Compares) {
  for (const std::string text : {"x <= 1", "x >= 1", "x == 1", "x != 2", "x < 2 ? 1 : 0"}) {
    EXPECT_EQ(formula_of(text)({1, 0}, 0), 1) << text;
  }
}

TEST(Formula, KnowsItsVariables) {
  const Formula formula = formula_of("exp(y) * sqrt(2)");
  EXPECT_FALSE(formula.is_constant());
  EXPECT_TRUE(formula.uses('y'));
  EXPECT_FALSE(formula.uses('x'));
  EXPECT_FALSE(formula.uses('t'));
  EXPECT_TRUE(formula_of("2 * pi").is_constant());
}

TEST(Formula, CopiesOutliveTheOriginal) {
  auto original = std::make_unique<Formula>(formula_of("x * t"));
  const Formula copy = *original;
  Formula assigned = 1;
  assigned = *original;
  original.reset();
  EXPECT_EQ(copy({2, 0}, 3), 6);
  EXPECT_EQ(assigned({4, 0}, 5), 20);
}

TEST(Formula, RefusesWhatIsNotOneExpression) {
  for (const std::string text : {"", " ", "1 +", "(x", "sin()", "2x", "_pi", "\"text\""}) {
    expect_refused(text, "cannot read the formula");
  }
  expect_refused("speed * 2", "\"speed\"");
  expect_refused("1,5", "comma");
  expect_refused("y = 1", "compare with '=='");
}

TEST(Formula, HasALimitOnLengthButNoneOnNesting) {
  const std::size_t depth = (Formula::max_length - 1) / 2;
  const std::string nested = std::string(depth, '(') + "x" + std::string(depth, ')');
  EXPECT_EQ(formula_of(nested)({2, 0}, 0), 2);
  expect_refused(nested + "+1", "over 4096 characters");
}

TEST(Formula, SaysWhereAndWhenItIsNotFinite) {
  expect_refused("1/0", "gives inf");
  const Formula formula = formula_of("1 / (t - 3)");
  EXPECT_THAT(
      [&] {
        formula({1, 2}, 3);
      },
      ThrowsMessage<InputError>(
          AllOf(StartsWith("case.toml:7:12: "), HasSubstr("gives inf at x = 1, y = 2, t = 3"))));
}

TEST(VectorFormula, HasAFormulaForEachComponent) {
  const VectorFormula velocity{{2.0, formula_of("y * t")}};
  EXPECT_EQ(velocity({0, 3}, 4), (Vec2{2, 12}));
  EXPECT_TRUE(velocity.uses('t'));
  EXPECT_FALSE(velocity.uses('x'));
}

}  // namespace
}  // namespace wakeline
