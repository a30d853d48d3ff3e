#include "shared/game/config/key_reference.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/game/config/world_file.hpp"
#include "shared/sky/config/schema.hpp"

namespace almanac::config {
namespace {

constexpr std::string_view kReferenceOpening = R"(# The keys of a world file

`almanacctl config keys` prints this page from the schema that reads [world files](world-file.md).

- Every key is optional, unless it is marked as required. A key marked *fixed* cannot change once the world exists.
- A default applies when a file leaves the key out. A preset, even `built-in`, may set another value.
- A value *by season* is a table of `spring`, `summer`, `autumn` and `winter`. In a world with
  [its own seasons](time.md#the-calendar), the keys are their ids, and each has the default of the season that it is like.
- A value *by kind* is a table of `clear`, `cloudy`, `rain`, `storm`, `snow`, `fog`, `drought` and the world's own kinds.
- A value *by good* is a table of `food`, `wood`, `stone`, `fine_wood`, `seeds`, `mushrooms`, `salt` and `glass`, as
  in `pack = { food = 2, seeds = 3 }`. A good or a terrain that your table leaves out is 0.
- In any other table, an entry that you leave out keeps its default, unless its meaning says otherwise.
- An id has letters, digits, underscores, hyphens and spaces, and starts with a letter.
- Hours are game hours, and a tick is a hundredth of a game day.
- The tables from `[land]` to `[[great_work.stages]]` tune the game that comes with Almanac. If you want only the clock and the
  weather, set `play.enabled = false` and ignore them.
)";

// A key, or a table of them.
struct ListedKey {
  std::string name;
  Meaning meaning;
  std::string allowed;
  std::string written;  // the default, as TOML
  std::vector<ListedKey> keys;
  std::string_view introduction;
  std::size_t list_limit = 0;  // above 0 for a list of tables
  bool is_inline = false;

  // A table that is explained as a whole takes one row, as a plain key does.
  bool has_heading() const { return !keys.empty() && meaning.text.empty(); }

  // A table of like tables, such as [moods].
  bool is_grid() const {
    return std::ranges::all_of(keys,
                               [](const auto& row) { return row.is_inline && row.has_heading(); });
  }
};

class KeyCollector final : public Form {
 public:
  explicit KeyCollector(ListedKey& table) : table_(table) {}

  bool is_listing() const override { return true; }
  bool has(std::string_view /*key*/, bool /*held*/) override { return true; }
  std::vector<std::string> own_keys(std::vector<std::string> /*held*/) override { return {"ID"}; }
  std::size_t count(std::string_view key, std::size_t /*held*/, std::size_t limit) override {
    at(key).list_limit = limit;
    return 1;
  }

  // This gives the key a row with no meaning, unless the schema has listed it.
  void value(std::string_view key, const Read& /*read*/, const Write& /*write*/) override {
    at(key);
  }

  void table(std::string_view key, Layout layout, const Body& body) override {
    ListedKey& inner = at(key);
    inner.is_inline = layout == Layout::kInline;
    KeyCollector form(inner);
    body(form);
  }

  void item(std::string_view key, std::size_t /*index*/, const Body& body) override {
    section(key, body);
  }

  void introduce(std::string_view text) override { table_.introduction = text; }
  void explain(std::string_view key, const Meaning& meaning) override { at(key).meaning = meaning; }

 private:
  void note(std::string_view key, const Meaning& meaning, std::string_view allowed,
            std::string_view written) override {
    ListedKey& listed = at(key);
    listed.meaning = meaning;
    listed.allowed = allowed;
    listed.written = written;
  }

  ListedKey& at(std::string_view key) {
    const auto found = std::ranges::find(table_.keys, key, &ListedKey::name);
    if (found != table_.keys.end()) return *found;
    table_.keys.emplace_back().name = key;
    return table_.keys.back();
  }

  ListedKey& table_;
};

std::string allowed_cell(const ListedKey& key) {
  if (!key.meaning.allowed.empty()) return std::string(key.meaning.allowed);
  const ListedKey* entry = &key;
  while (!entry->keys.empty()) entry = &entry->keys.front();
  return (key.keys.empty() ? "" : "each ") + entry->allowed;
}

std::string default_cell(const ListedKey& key) {
  if (!key.meaning.by_default.empty()) return std::string(key.meaning.by_default);
  if (key.keys.empty()) return fmt::format("`{}`", key.written);
  std::vector<std::string> entries;
  for (const ListedKey& entry : key.keys) {
    if (entry.written != "0")
      entries.push_back(fmt::format("`{} = {}`", entry.name, entry.written));
  }
  if (entries.empty()) return "all 0";
  if (entries.size() < key.keys.size()) entries.emplace_back("others 0");
  return fmt::format("{}", fmt::join(entries, ", "));
}

std::string key_rows(const ListedKey& table) {
  std::string rows;
  for (const ListedKey& key : table.keys) {
    if (key.has_heading()) continue;
    rows += fmt::format("| `{}` | {} | {} | {} |\n", key.name, default_cell(key), allowed_cell(key),
                        key.meaning.text);
  }
  return rows.empty() ? "" : "\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n" + rows;
}

std::string grid_rows(const ListedKey& grid) {
  const auto& columns = grid.keys.front().keys;
  std::string legend;
  std::string titles = "| Defaults |";
  std::string rows = "|---|";
  for (const ListedKey& column : columns) {
    titles += fmt::format(" `{}` |", column.name);
    rows += "---|";
    legend += fmt::format("| `{}` | {} | {} |\n", column.name, column.allowed, column.meaning.text);
  }
  for (const ListedKey& row : grid.keys) {
    rows += fmt::format("\n| `{}` |", row.name);
    for (const ListedKey& cell : row.keys) rows += fmt::format(" {} |", cell.written);
  }
  // Columns that are kinds or goods need no meanings.
  const bool is_explained = std::ranges::any_of(
      columns, [](const ListedKey& column) { return !column.meaning.text.empty(); });
  legend = is_explained ? "| Key | Allowed | Meaning |\n|---|---|---|\n" + legend
                        : fmt::format("Allowed: {}.\n", allowed_cell(grid));
  return fmt::format("\n{}\n{}\n{}\n", legend, titles, rows);
}

std::string reference_section(const ListedKey& table, const std::string& path) {
  const std::string rows = table.is_grid() ? grid_rows(table) : key_rows(table);
  if (rows.empty()) return "";
  const bool is_list = table.list_limit > 0;
  std::string text =
      is_list ? fmt::format("\n## [[{}]]\n", path) : fmt::format("\n## [{}]\n", path);
  if (!table.introduction.empty()) text += fmt::format("\n{}\n", table.introduction);
  if (is_list) text += fmt::format("\nThere can be up to {} of these tables.\n", table.list_limit);
  return text + rows;
}

}  // namespace

std::string key_reference() {
  Settings defaults = whole_world_reader().defaults();
  ListedKey file;
  KeyCollector form(file);
  describe_world(form, defaults);

  std::string page(kReferenceOpening);
  std::vector<std::pair<const ListedKey*, std::string>> waiting{{&file, ""}};
  while (!waiting.empty()) {
    const auto [table, path] = std::move(waiting.back());
    waiting.pop_back();
    page += reference_section(*table, path);
    if (table->is_grid()) continue;
    for (auto key = table->keys.rbegin(); key != table->keys.rend(); ++key) {
      if (key->has_heading())
        waiting.emplace_back(&*key, path.empty() ? key->name : path + "." + key->name);
    }
  }
  return page;
}

}  // namespace almanac::config
