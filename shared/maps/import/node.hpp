// Reads another program's JSON, and says where it is not what that program writes.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::maps {

// Its text, like that of a refusal here, is a sentence that lacks the file as its subject.
struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Result<nlohmann::json> parse_json(std::string_view text);

// A place in a document, which must outlive it. What is missing or of the wrong type throws
// Malformed, but only once its value is asked for.
class Node {
 public:
  explicit Node(const nlohmann::json& document) : value_(&document) {}

  Node operator[](std::string_view key) const;
  bool exists() const { return value_ != nullptr; }
  bool has(std::string_view key) const { return (*this)[key].exists(); }
  Node or_else(const Node& other) const { return exists() ? *this : other; }

  bool is_list() const;
  std::vector<Node> items() const;
  std::vector<Node> items_or_none() const { return exists() ? items() : std::vector<Node>(); }
  std::vector<std::string> keys() const;  // none unless it is an object

  // A number may be written as text, as in XML.
  double number(double least = -kLargest, double most = kLargest) const;
  double number_or(double usual) const { return exists() ? number() : usual; }
  bool flag() const;         // false if it is missing
  std::string text() const;  // empty if it is missing

  [[noreturn]] void fail(std::string_view expected) const;

 private:
  static constexpr double kLargest = 1e9;

  Node(const nlohmann::json* value, std::string path) : value_(value), path_(std::move(path)) {}

  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace almanac::maps
