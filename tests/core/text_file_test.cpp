#include "wakeline/core/text_file.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "wakeline/core/error.hpp"

namespace wakeline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

TEST(TextFile, ReadsBackEveryByte) {
  const test::TemporaryFolder folder;
  const auto file = folder.path() / "bytes";
  std::string bytes = "\r\n";
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  write_text_file(file, bytes);
  EXPECT_EQ(read_text_file(file, bytes.size()), bytes);
}

TEST(TextFile, IsReplacedWhole) {
  const test::TemporaryFolder folder;
  const auto file = folder.write("notes", "older text");
  write_text_file(file, "");
  EXPECT_EQ(read_text_file(file, 100), "");
}

TEST(TextFile, PastTheLimitIsRefused) {
  const test::TemporaryFolder folder;
  const auto file = folder.write("large", "12345");
  EXPECT_THAT([&] { read_text_file(file, 4); },
              ThrowsMessage<InputError>(
                  AllOf(StartsWith(file.string()), HasSubstr("has 5 bytes; the limit is 4"))));
}

TEST(TextFile, ThatCannotBeReadIsNamedWithTheReason) {
  const test::TemporaryFolder folder;
  const auto file = folder.path() / "absent";
  EXPECT_THAT(
      [&] { read_text_file(file, 100); },
      ThrowsMessage<InputError>(AllOf(StartsWith(file.string()), HasSubstr("No such file"))));
  EXPECT_THAT([&] { read_text_file(folder.path(), 100); },
              ThrowsMessage<InputError>(HasSubstr("Is a directory")));
}

TEST(TextFile, ThatCannotBeWrittenIsNamedWithTheReason) {
  const test::TemporaryFolder folder;
  const auto file = folder.path() / "absent" / "notes";
  EXPECT_THAT([&] { write_text_file(file, "text"); },
              ThrowsMessage<Error>(AllOf(HasSubstr(file.string()), HasSubstr("No such file"))));
}

TEST(TextFile, OnAFullDiskIsAnError) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
  EXPECT_THAT([] { write_text_file("/dev/full", "text"); },
              ThrowsMessage<Error>(HasSubstr("No space left")));
}

}  // namespace
}  // namespace wakeline
