#include "shared/maps/import/node.hpp"

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/base/text/unicode.hpp"

namespace almanac::maps {

Result<nlohmann::json> parse_json(std::string_view text) {
  try {
    return nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view why = error.what();
    return refuse(Reason::kBadArgument, "is not whole JSON ({}); save or export the map again",
                  text::shorten(why.substr(why.find(' ') + 1), 160));
  }
}

Node Node::operator[](std::string_view key) const {
  const nlohmann::json* child = nullptr;
  if (exists()) {
    const auto found = value_->find(key);
    if (found != value_->end() && !found->is_null()) child = &*found;
  }
  return {child, path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key)};
}

bool Node::is_list() const { return exists() && value_->is_array(); }

std::vector<Node> Node::items() const {
  if (!is_list()) fail("a list");
  std::vector<Node> all;
  all.reserve(value_->size());
  for (const nlohmann::json& item : *value_)
    all.push_back({&item, fmt::format("{}[{}]", path_, all.size())});
  return all;
}

std::vector<std::string> Node::keys() const {
  std::vector<std::string> all;
  if (!exists() || !value_->is_object()) return all;
  for (auto each = value_->begin(); each != value_->end(); ++each) all.push_back(each.key());
  return all;
}

double Node::number(double least, double most) const {
  double found = NAN;
  if (exists() && value_->is_number()) {
    found = value_->get<double>();
  } else if (exists() && value_->is_string()) {
    const std::string_view digits = text::trim(value_->get_ref<const std::string&>());
    const char* const first = digits.data();
    const char* const last = first + digits.size();
    if (std::from_chars(first, last, found).ptr != last) found = NAN;
  }
  if (std::isnan(found)) fail("a number");
  if (found < least || found > most) fail(fmt::format("a number from {} to {}", least, most));
  return found;
}

bool Node::flag() const {
  return exists() && (value_->is_boolean() ? value_->get<bool>() : number() != 0);
}

std::string Node::text() const {
  if (!exists()) return "";
  if (value_->is_structured()) fail("text");
  return value_->is_string() ? value_->get<std::string>() : value_->dump();
}

void Node::fail(std::string_view expected) const {
  const std::string place = text::shorten(path_, 200);
  if (!exists()) throw Malformed(fmt::format("lacks {}, which should be {}", place, expected));
  throw Malformed(fmt::format(
      "has {} at {}, where there should be {}",
      value_->is_structured() ? fmt::format("an {}", value_->type_name()) : text::quote(text()),
      place, expected));
}

}  // namespace almanac::maps
