#pragma once

#include "wakeline/schema/inputs.hpp"

/// YAML files as trees of Node. All throw InputError.
namespace wakeline::cases {

/// The file that `path` names, which must be a mapping. An `!include` that may hold a
/// turbine or a layout is followed, and the file's copy is made to name the included one's. Every
/// scalar has its `text`, and is a number if it reads as one.
Node read_yaml(Node& path, InputReader& inputs);

/// Of a mapping. An empty value counts as none.
const Node* yaml_entry(const Node& mapping, std::string_view key);
const Node& required_yaml_entry(const Node& mapping, std::string_view key);
double yaml_number(const Node& value);
/// Of a list that is not empty.
std::vector<double> yaml_numbers(const Node& list);
/// Throws unless two lists are equally long.
void require_paired(const Node& list, const Node& other);

}  // namespace wakeline::cases
