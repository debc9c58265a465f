#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/verdict.hpp"
#include "wakeline/schema/meshes.hpp"

namespace wakeline {
namespace {

cases::Node mesh_path(const std::string& text) {
  return {.text = text,
          .source = std::make_shared<const cases::Source>(cases::Source{"case.toml"})};
}

/// One triangle, whose corners are in the file that `uri` names.
std::string gltf_naming(const std::string& uri) {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "images": [{"uri": "absent.png"}],
    "buffers": [{"byteLength": 36, "uri": ")" +
         uri + "\"}]}";
}

std::string gltf_corners() {
  const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 2, 3};
  return {reinterpret_cast<const char*>(corners.data()), sizeof(corners)};
}

TEST(MeshReader, CopiesAGltfFileWithItsBuffers) {
  const test::TemporaryFolder folder, results;
  folder.write("cad/part.gltf", gltf_naming("data/the%20corners.bin"));
  folder.write("cad/data/the corners.bin", gltf_corners());
  std::vector<InputFile> inputs, again;
  cases::InputReader files({folder.path(), folder.path()}, inputs);
  cases::MeshReader meshes(files);
  cases::Node path = mesh_path("cad/part.gltf"), same = mesh_path("cad/../cad/part.gltf");
  const auto mesh = meshes.read(path);
  EXPECT_EQ(mesh->bounds().low, (Vec3{0, -3, 0}));
  EXPECT_EQ(mesh->bounds().high, (Vec3{1, 0, 2}));
  EXPECT_EQ(meshes.read(same), mesh);
  ASSERT_EQ(inputs.size(), 2U);

  for (const InputFile& input : inputs) results.write("inputs/" + input.name, input.contents);
  cases::InputReader copies({results.path(), results.path()}, again);
  EXPECT_EQ(cases::MeshReader(copies).read(path)->bounds().low, mesh->bounds().low);
  EXPECT_EQ(again.at(0).contents, inputs[0].contents);
}

TEST(MeshReader, ABufferMustExistWithinTheFence) {
  const test::TemporaryFolder folder;
  folder.write("corners.bin", gltf_corners());
  const auto refusal_for = [&](const std::string& uri) {
    folder.write("studio/part.gltf", gltf_naming(uri));
    std::vector<InputFile> inputs;
    cases::InputReader files({folder.path() / "studio", folder.path() / "studio"}, inputs);
    cases::Node path = mesh_path("part.gltf");
    return test::verdict_on([&] { cases::MeshReader(files).read(path); });
  };
  EXPECT_THAT(refusal_for("../corners.bin"), testing::HasSubstr("outside the studio's folder"));
  EXPECT_THAT(refusal_for("corners.bin"), testing::HasSubstr("part.gltf: error: cannot open"));
}

}  // namespace
}  // namespace wakeline
