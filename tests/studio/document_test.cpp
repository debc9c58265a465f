#include "wakeline/studio/document.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "wakeline/studio/limits.hpp"

namespace wakeline::studio {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* commented = R"(# The title.
format = 1

# About the post.
[body.post]
diameter = 0.5 # measured
shape = "circle # not a comment"
)";

std::string after(const char* changes) { return changed(commented, Command::parse(changes)); }

TEST(Edit, KeepsCommentsWithTheirKeys) {
  const std::string text = after(R"([[["body", "post", "diameter"], 0.25]])");
  EXPECT_TRUE(text.starts_with("# The title.\nformat = 1\n"));
  EXPECT_THAT(text, HasSubstr("# About the post.\n[body.post]\ndiameter = 0.25 # measured\n"));
  EXPECT_THAT(text, HasSubstr("shape = \"circle # not a comment\"\n"));
  EXPECT_EQ(changed(text, Command::array()), text);
}

TEST(Edit, RenamesCopiesAndRemovesTables) {
  const std::string text = after(R"([[["body", "post"], {"copy": "twin"}],
                                     [["body", "twin"], {"name": "mast"}],
                                     [["body", "post"], null]])");
  EXPECT_THAT(text, HasSubstr("[body.mast]\ndiameter = 0.5"));
  EXPECT_THAT(text, Not(HasSubstr("[body.post]")));
  EXPECT_THROW(after(R"([[["body", "post"], {"copy": "post"}]])"), InputError);
}

TEST(Edit, TextCannotAddAKey) {
  const std::string text = after(R"([[["body", "a]\nb", "shape"], "\"\nsolver = 1"]])");
  EXPECT_THAT(text, Not(HasSubstr("\nsolver")));
  EXPECT_EQ(changed(text, Command::array()), text);
  EXPECT_THROW(after(R"([[["a"], {"toml": "1\nsolver = 1"}]])"), InputError);
}

class Editing : public testing::Test {
 protected:
  test::TemporaryFolder folder;
  Workspace workspace{folder.path()};
};

TEST_F(Editing, UndoGoesBackToItsLimit) {
  Document document(workspace, "case", "0");
  for (std::size_t n = 1; n <= limits::undo_steps + 5; ++n) document.replace(std::to_string(n));
  while (document.undo()) {
  }
  EXPECT_EQ(document.text(), "5");
  EXPECT_TRUE(document.redo());
  document.replace("another");
  EXPECT_FALSE(document.can_redo());
}

TEST_F(Editing, ADraftYieldsToANewerFileButIsNotLost) {
  const auto file = folder.write("case.toml", "first");
  Document document(workspace, "case.toml");
  document.replace("draft");
  document.autosave();
  EXPECT_EQ(test::contents(file), "first");
  EXPECT_EQ(Document(workspace, "case.toml").text(), "draft");

  folder.write("case.toml", "newer");
  last_write_time(file, last_write_time(file) + std::chrono::seconds(5));
  EXPECT_TRUE(document.would_overwrite("case.toml"));
  Document reopened(workspace, "case.toml");
  EXPECT_EQ(reopened.text(), "newer");
  reopened.redo();
  EXPECT_EQ(reopened.text(), "draft");
}

TEST_F(Editing, ANewCaseTakesNoOthersName) {
  folder.write("case.toml", "saved");
  Document(workspace, "case", "drafted").autosave();
  EXPECT_EQ(Document(workspace, "case", "new").name(), "case-3.toml");
  EXPECT_THAT(workspace.cases(), ElementsAre("case-2.toml", "case.toml"));
}

TEST_F(Editing, AnImportedShapeReplacesNoFile) {
  const char* foil = "1 0\n0.5 0.1\n0 0\n0.5 -0.1\n1 0\n";
  folder.write("foil.dat", "another");
  EXPECT_EQ(workspace.add_shape("case.toml", {"foil.dat", foil}), "foil-2.dat");
  EXPECT_EQ(workspace.add_shape("case.toml", {"foil.dat", foil}), "foil-2.dat");
  EXPECT_EQ(test::contents(folder.path() / "foil.dat"), "another");
  EXPECT_THROW(workspace.add_shape("case.toml", {"bad.svg", "<svg"}), InputError);
}

}  // namespace
}  // namespace wakeline::studio
