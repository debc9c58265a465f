#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <boost/algorithm/string/replace.hpp>

#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/verdict.hpp"
#include "wakeline/geometry/mesh_file.hpp"

namespace wakeline {
namespace {

using boost::replace_all_copy;
using boost::replace_first_copy;
using testing::HasSubstr;

/// Each seed is the pyramid over a rectangle of 1 by 2, with a height of 3.
std::string pyramid_file(const std::string& name) {
  const std::string format = name.ends_with("glb") ? "gltf" : name.substr(name.rfind('.') + 1);
  return test::contents(WAKELINE_SOURCE_DIR "/tests/fuzz/seeds/" + format + "/" + name);
}

const std::array pyramid_names{"text.stl",   "binary.stl", "text.obj",  "text.ply",
                               "little.ply", "big.ply",    "text.gltf", "binary.glb"};

void expect_the_pyramid(const std::string& bytes, const std::string& name) {
  SCOPED_TRACE(name);
  const Mesh mesh = parse_mesh(bytes, name);
  EXPECT_EQ(mesh.triangles(), 6);
  EXPECT_EQ(mesh.parts(), 1);
  EXPECT_EQ(mesh.open_edges(), 0);
  EXPECT_LT(norm(mesh.bounds().low) + norm(mesh.bounds().high - Vec3{1, 2, 3}), 1e-6);
}

std::string refusal_of_mesh(const std::string& bytes, const std::string& name) {
  return test::verdict_on([&] { parse_mesh(bytes, name); });
}

std::string refusal_with(const std::string& name, const std::string& from, const std::string& to) {
  return refusal_of_mesh(replace_first_copy(pyramid_file(name), from, to), name);
}

TEST(MeshFile, EveryFormatGivesTheSameMesh) {
  for (const std::string name : pyramid_names) {
    const std::string bytes = pyramid_file(name);
    expect_the_pyramid(bytes, name);
    if (!name.starts_with("text")) continue;
    expect_the_pyramid("\xEF\xBB\xBF" + replace_all_copy(bytes, "\n", "\r\n"), name);
  }
  expect_the_pyramid(pyramid_file("binary.stl") + "\n", "SPARE.STL");
  expect_the_pyramid(replace_all_copy(pyramid_file("text.stl"), "0.5", "0,5"), "commas.Stl");
}

TEST(MeshFile, AFileThatIsCutShortIsRefused) {
  for (const std::string name : pyramid_names) {
    if (name == "text.obj") continue;  // which has no count and no last word
    const std::string bytes = pyramid_file(name);
    for (std::size_t size = 0; size + 3 < bytes.size(); ++size) {
      EXPECT_THAT(refusal_of_mesh(bytes.substr(0, size), name), testing::StartsWith(name)) << size;
    }
  }
}

TEST(MeshFile, MistakesAreNamedWithTheirLine) {
  EXPECT_THAT(refusal_with("text.stl", "vertex 0", "vertex nan"),
              HasSubstr("text.stl:4: error: a vertex is at (nan,"));
  EXPECT_THAT(refusal_with("text.obj", "v 1 0 0", "v 1e999 0 0"), HasSubstr("text.obj:4: "));
  EXPECT_THAT(refusal_with("text.obj", "v 1 0 0", "v 1 0"), HasSubstr(":4: error: expected a num"));
  EXPECT_THAT(refusal_with("text.obj", "f 2 3 5", "f 2 3 6"),
              HasSubstr(":11: error: a face names vertex 6"));
  EXPECT_THAT(refusal_with("text.ply", "3 0 1 4", "3 0 1 5"),
              HasSubstr(":17: error: a face names vertex 5"));
  EXPECT_THAT(refusal_with("text.ply", "face 5", "face 4"), HasSubstr("no more than the header"));
  EXPECT_THAT(refusal_with("text.gltf", "\"count\": 5", "\"count\": 4"),
              HasSubstr("names a vertex that the file does not have"));
  EXPECT_THAT(refusal_with("text.gltf", "\"mesh\": 0", "\"children\": [0]"), HasSubstr("a tree"));
}

TEST(MeshFile, ACountThatTheFileCannotHoldIsRefused) {
  std::string stl = pyramid_file("binary.stl");
  EXPECT_THAT(refusal_of_mesh(stl.replace(80, 4, 4, '\xFF'), "a.stl"),
              HasSubstr("counts 4294967295 triangles, but the file holds 6"));
  EXPECT_THAT(refusal_of_mesh(stl.replace(80, 4, "\2\0\0", 4), "a.stl"), HasSubstr("holds 6"));
  EXPECT_THAT(refusal_with("big.ply", "vertex 5", "vertex 9000000000"), HasSubstr("cannot hold"));
  EXPECT_THAT(refusal_with("text.gltf", "\"count\": 5", "\"count\": 2000000000"),
              HasSubstr("does not hold"));
  EXPECT_THAT(test::verdict_on([] {
                parse_mesh(pyramid_file("text.obj"), "a.obj", {}, max_mesh_triangles - 5);
              }),
              HasSubstr("the meshes have over"));
}

TEST(MeshFile, WhatIsNoMeshIsRefused) {
  EXPECT_THAT(refusal_of_mesh("ISO-10303-21;", "a.STEP"), HasSubstr("export it as STL"));
  EXPECT_THAT(refusal_of_mesh("ISO-10303-21;", "a.stl"), HasSubstr("export it as STL"));
  EXPECT_THAT(refusal_of_mesh("x", "a.fbx"), HasSubstr("does not end in .stl"));
  EXPECT_THAT(refusal_of_mesh("solid\nendsolid\n", "a.stl"), HasSubstr("no triangles"));
  EXPECT_THAT(refusal_of_mesh("v 0 0 0\nf 1 1 1\n", "a.obj"), HasSubstr("coincide"));
}

TEST(MeshFile, GltfStripsFansAndStridesAreRead) {
  const auto read_as = [](const std::string& primitive, const std::string& text) {
    return parse_mesh(replace_first_copy(text, "\"indices\": 1", primitive), "a.gltf");
  };
  const std::string text = pyramid_file("text.gltf");
  for (const std::string mode : {"\"mode\": 5", "\"mode\": 6"}) {
    EXPECT_EQ(read_as(mode, text).triangles(), 3);
    EXPECT_EQ(read_as(mode, text).open_edges(), 5);
  }
  // Every second vertex: two corners of the base, and the apex.
  const std::string strided = replace_first_copy(
      replace_first_copy(text, "\"byteLength\": 60", R"("byteLength": 60, "byteStride": 24)"),
      "\"count\": 5", "\"count\": 3");
  EXPECT_LT(norm(read_as("\"mode\": 4", strided).bounds().size() - Vec3{1, 2, 3}), 1e-6);
}

TEST(MeshFile, AConcavePolygonKeepsItsArea) {
  const std::string corners =
      "v 0 0 0\nv 3 0 0\nv 3 1 0\nv 1 1 0\nv 1 2 0\nv 3 2 0\nv 3 3 0\nv 0 3 0\n";
  for (const std::string face : {"f 1 2 3 4 5 6 7 8", "f 4 3 2 1 8 7 6 5"}) {
    const Solid letter = Solid::of(std::make_shared<Mesh>(parse_mesh(corners + face, "c.obj")), 1);
    EXPECT_EQ(letter.mesh()->open_edges(), 8);
    EXPECT_NEAR(letter.frontal_area({0, 0, 1}, Box3{}.grown(9)), 7, 1e-4);
  }
}

TEST(Mesh, CountsPartsAndOpenEdgesWithoutDoubledFaces) {
  test::Facets open = test::box_facets({{2, 0, 0}, {3, 1, 1}});
  open.resize(10);
  const auto mesh =
      test::mesh_of(test::joined(test::joined(open, open), test::box_facets({{}, {1, 1, 1}})));
  EXPECT_EQ(mesh->triangles(), 32);
  EXPECT_EQ(mesh->parts(), 2);
  EXPECT_EQ(mesh->open_edges(), 4);
}

TEST(MeshFile, ReadsPublishedFiles) {
  struct Sample {
    std::string name;
    int triangles, parts, open_edges;
    Vec3 size;
  };
  for (const auto& [name, triangles, parts, open_edges, size] :
       {Sample{"meshes/drone_propeller.stl", 10454, 3, 596, {0.052, 0.346, 0.030}},
        {"meshes/marine_propeller.obj", 37240, 4, 952, {0.195, 0.261, 0.195}},
        {"meshes/stirrer_ascii.stl", 1196, 14, 154, {0.35, 0.35, 0.71}},
        {"meshes/aorta_mm.stl", 2654, 1, 0, {43.7, 160.0, 28.1}},
        {"meshes/engel_house.obj", 15024, 27, 7998, {44.7, 34.4, 18.0}},
        {"meshes/city_block.STL", 22881, 1, 307, {256, 128, 8}},
        {"meshes/suzanne.ply", 968, 1, 42, {2.734, 1.969, 1.703}},
        {"meshes/ahmed_25.stl", 276, 1, 0, {1.044, 0.389, 0.288}},
        {"geometry/moon_ascii.stl", 116, 1, 0, {1.628, 0.35, 3}},
        {"geometry/halfdonut_binary.stl", 288, 1, 0, {3, 0.5, 3}}}) {
    const auto file = test::test_data(name);
    if (!file) GTEST_SKIP() << "WAKELINE_TEST_DATA has no " << name;
    SCOPED_TRACE(name);
    const Mesh mesh = parse_mesh(test::contents(*file), *file);
    EXPECT_EQ(mesh.triangles(), triangles);
    EXPECT_EQ(mesh.parts(), parts);
    EXPECT_EQ(mesh.open_edges(), open_edges);
    EXPECT_LT(norm(mesh.bounds().size() - size), 0.003 * norm(size));
  }
}

}  // namespace
}  // namespace wakeline
