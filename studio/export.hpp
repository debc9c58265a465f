#pragma once

#include "wakeline/io/results_folder.hpp"
#include "wakeline/run/engine.hpp"
#include "wakeline/run/field_set.hpp"

namespace wakeline::studio {

/// Of the whole flow. Returns the file, whose extension depends on the mesh.
std::filesystem::path export_vtk(const Engine& engine, std::filesystem::path stem);
/// Of a refined flow, which takes a file for each patch. Returns the file that lists them.
std::filesystem::path export_patches(const Engine& engine, ResultsFolder& folder);
/// Of every cell in the cut.
void export_csv(const Engine& engine, const Cut& cut, const std::filesystem::path& file);

}  // namespace wakeline::studio
