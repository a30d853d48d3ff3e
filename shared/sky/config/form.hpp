// One table of a world file, being read, written or listed. The schema is stated once against this
// interface, so the reader, the writer and the manual cannot drift apart.
#pragma once

#include <toml++/toml.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::config {

// What is wrong at one key, such as "zones[2].rect".
struct Problem {
  std::string path;
  std::string message;
};

// What the reference of keys says of one key, in Markdown. The last two replace the default and the
// allowed values that it would otherwise take from the setting and its codec.
struct Meaning {
  // This is not explicit, because most meanings are one string literal. It keeps no copy of them.
  Meaning(const char* what = "", std::string_view default_in_words = {},
          std::string_view allowed_in_words = {})
      : text(what), by_default(default_in_words), allowed(allowed_in_words) {}

  Meaning or_default(std::string_view words) const {
    Meaning copy = *this;
    if (by_default.empty()) copy.by_default = words;
    return copy;
  }

  std::string_view text;
  std::string_view by_default;
  std::string_view allowed;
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
  virtual bool has(std::string_view /*key*/, bool held) { return held; }
  virtual bool has_list(std::string_view /*key*/, bool held) { return held; }
  virtual std::vector<std::string> own_keys(std::vector<std::string> held) { return held; }
  virtual std::size_t count(std::string_view /*key*/, std::size_t held, std::size_t /*limit*/) {
    return held;
  }

  // A reader skips a key that the file leaves out, so the setting keeps its default.
  virtual void value(std::string_view key, const Read& read, const Write& write) = 0;
  virtual void table(std::string_view key, Layout layout, const Body& body) = 0;
  virtual void item(std::string_view key, std::size_t index, const Body& body) = 0;

  virtual void complain(std::string_view /*key*/, const std::string& /*message*/) {}

  // Reports that this table has too many entries, none of which is then looked at.
  virtual void refuse_table(std::size_t /*count*/, std::size_t /*limit*/) {}

  // The form that writes the reference is *listing*, and has() every key. A schema asks this only
  // where two keys exclude each other, or where an example must stand in for a file's own ids.
  virtual bool is_listing() const { return false; }

  // Only a listing form uses these. introduce() says what this table is for. explain() comes before
  // a table that the reference shows as one key, such as a table by season.
  virtual void introduce(std::string_view /*text*/) {}
  virtual void explain(std::string_view /*key*/, const Meaning& /*meaning*/) {}

  // Whether a file is being read, and has this key.
  bool gives(std::string_view key) { return !is_listing() && has(key, false); }

  // A list of tables. describe(form, item) is called for each.
  template <class Item, class Describe>
  void list(std::string_view key, std::vector<Item>& items, std::size_t limit, Describe describe) {
    const std::size_t size = count(key, items.size(), limit);
    std::vector<Item> examples;
    std::vector<Item>& described = is_listing() ? examples : items;
    described.resize(size);
    for (std::size_t i = 0; i < size; ++i)
      item(key, i, [&](Form& form) { describe(form, described[i]); });
  }

  void section(std::string_view key, const Body& body) { table(key, Layout::kSection, body); }

  // A codec has read(node), which gives a Result, write(value) and allowed(). Only an entry of a
  // table that is explained as a whole may go without a meaning.
  template <class Value, class Codec>
  void field(std::string_view key, Value& target, const Codec& codec, const Meaning& meaning = {}) {
    if (is_listing()) return list_key(key, target, codec, meaning);
    value(
        key,
        [&](const toml::node& node) {
          return codec.read(node).map([&](auto read) { target = std::move(read); });
        },
        [&] { return codec.write(target); });
  }

  template <class Value, class Codec>
  void field(std::string_view key, std::optional<Value>& target, const Codec& codec,
             const Meaning& meaning = {}) {
    if (is_listing() && !target) return note(key, meaning.or_default("none"), codec.allowed(), {});
    if (has(key, target.has_value()))
      field(key, target ? *target : target.emplace(), codec, meaning);
  }

  template <class Value, class Codec>
  void required(std::string_view key, Value& target, const Codec& codec, const Meaning& meaning) {
    if (!has(key, true)) complain(key, "this key is required");
    field(key, target, codec, meaning.or_default("required"));
  }

  // Puts a key in the reference. A schema calls this only for a key that it reads with value().
  template <class Value, class Codec>
  void list_key(std::string_view key, const Value& held, const Codec& codec,
                const Meaning& meaning) {
    if (!is_listing()) return;
    note(key, meaning, codec.allowed(),
         meaning.by_default.empty() ? std::string(codec.write(held)) : std::string());
  }

  // A key that has no effect. Files and stored revisions may have it, so a reader still accepts it.
  template <class Codec>
  void retired(std::string_view key, const Codec& codec) {
    if (is_listing()) return note(key, {"Accepted and ignored", "none"}, codec.allowed(), {});
    if (!has(key, false)) return;
    value(key, [&](const toml::node& node) { return codec.read(node).map([](const auto&) {}); },
          {});
  }

 private:
  // `written` is the default as TOML, unless the meaning gives it in words.
  virtual void note(std::string_view /*key*/, const Meaning& /*meaning*/,
                    std::string_view /*allowed*/, std::string_view /*written*/) {}
};

struct ReadReport {
  std::vector<Problem> problems;
  std::map<std::string, unsigned> lines;  // of each key that was read

  // The line of the key, or of the nearest table around it; 0 if the file has neither.
  unsigned line_of(std::string path) const;
};

// Reads a TOML table through a schema, and notes every wrong or unknown key.
ReadReport read_form(const toml::table& root, const Form::Body& schema);

// Writes settings through a schema as TOML, in the schema's order.
std::string write_form(const Form::Body& schema);

}  // namespace almanac::config
