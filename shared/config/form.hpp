// One table of a world file, being read or being written. The schema is stated once against this
// interface, so the reader and the writer cannot drift apart.
#pragma once

#include <toml++/toml.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/refusal/refusal.hpp"

namespace almanac::config {

// What is wrong at one key, such as "zones[2].rect".
struct Problem {
  std::string path;
  std::string message;
};

class Form {
 public:
  using Body = std::function<void(Form&)>;
  using Read = std::function<Result<void>(const toml::node&)>;
  using Write = std::function<std::string()>;

  enum class Layout { kSection, kInline };

  Form() = default;
  Form(const Form&) = delete;
  Form& operator=(const Form&) = delete;
  virtual ~Form() = default;

  // `held` is the answer according to the settings in memory. A writer returns it unchanged; a
  // reader ignores it and answers from the file.
  virtual bool has(std::string_view key, bool held) = 0;
  virtual std::vector<std::string> own_keys(std::vector<std::string> held) = 0;
  virtual std::size_t count(std::string_view key, std::size_t held, std::size_t limit) = 0;

  // A reader skips a key that the file leaves out, so the setting keeps its default.
  virtual void value(std::string_view key, const Read& read, const Write& write) = 0;
  virtual void table(std::string_view key, Layout layout, const Body& body) = 0;
  virtual void item(std::string_view key, std::size_t index, const Body& body) = 0;

  virtual void complain(std::string_view key, std::string message) = 0;

  // Reports that this table has too many entries, none of which is then looked at.
  virtual void refuse_table(std::size_t /*count*/, std::size_t /*limit*/) {}

  // A list of tables. describe(form, item) is called for each.
  template <class Item, class Describe>
  void list(std::string_view key, std::vector<Item>& items, std::size_t limit, Describe describe) {
    items.resize(count(key, items.size(), limit));
    for (std::size_t i = 0; i < items.size(); ++i)
      item(key, i, [&](Form& form) { describe(form, items[i]); });
  }

  void section(std::string_view key, const Body& body) { table(key, Layout::kSection, body); }

  // A codec has read(node), which gives a Result, and write(value).
  template <class Value, class Codec>
  void field(std::string_view key, Value& target, const Codec& codec) {
    value(
        key,
        [&](const toml::node& node) {
          return codec.read(node).map([&](auto read) { target = std::move(read); });
        },
        [&] { return codec.write(target); });
  }

  template <class Value, class Codec>
  void field(std::string_view key, std::optional<Value>& target, const Codec& codec) {
    if (has(key, target.has_value())) field(key, target ? *target : target.emplace(), codec);
  }

  template <class Value, class Codec>
  void required(std::string_view key, Value& target, const Codec& codec) {
    if (!has(key, true)) complain(key, "this key is required");
    field(key, target, codec);
  }

  // A key that has no effect. Files and stored revisions may have it, so a reader still accepts it.
  template <class Codec>
  void retired(std::string_view key, const Codec& codec) {
    if (!has(key, false)) return;
    value(key, [&](const toml::node& node) { return codec.read(node).map([](const auto&) {}); },
          {});
  }

  // Whether `first` is present. Reports a problem unless exactly one of the two keys is.
  bool is_first_of(std::string_view first, std::string_view second, bool held) {
    const bool has_first = has(first, held);
    if (has_first == has(second, !held)) {
      complain(first, fmt::format("expected exactly one of {} and {}", first, second));
    }
    return has_first;
  }
};

}  // namespace almanac::config
