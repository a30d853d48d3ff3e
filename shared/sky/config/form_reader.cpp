#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/base/types/enums.hpp"
#include "shared/sky/config/codecs.hpp"
#include "shared/sky/config/form.hpp"

namespace almanac::config {
namespace {

// Past this many, a file is plainly not a world file, and suggestions would only cost time.
constexpr std::size_t kMaxProblems = 100;

// Keys that people expect beside a latitude. They are spelt much like it, but are not slips for it.
constexpr std::string_view kNoLongitude = "places have no longitude, as all share one time of day";
constexpr std::string_view kNoAltitude = "heights come from the picture `heights` of [map]";
constexpr auto kBesideLatitude = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"longitude", kNoLongitude}, {"altitude", kNoAltitude}, {"elevation", kNoAltitude}});

// Keys ignore letter case, and may have spaces or hyphens for underscores.
std::string plain_key(std::string_view key) {
  auto plain = text::ascii_lower(text::trim(key));
  std::ranges::replace_if(
      plain, [](char byte) { return byte == ' ' || byte == '-'; }, '_');
  return plain;
}

class Reader final : public Form {
 public:
  Reader(const toml::table& table, std::string path, ReadReport& report)
      : table_(table), path_(std::move(path)), report_(report) {
    for (const auto& [key, node] : table_) by_plain_key_.emplace(plain_key(key.str()), &node);
  }

  void run(const Body& body) {
    const auto earlier_problems = report_.problems.size();
    body(*this);
    // Unknown keys are reported first, because a misspelt key often explains a missing one.
    const auto first_unknown = report_.problems.size();
    for (const auto& [key, node] : table_) {
      if (!used_.contains(&node) && report_.problems.size() < kMaxProblems) reject(key.str(), node);
    }
    const auto begin = report_.problems.begin();
    std::rotate(begin + static_cast<std::ptrdiff_t>(earlier_problems),
                begin + static_cast<std::ptrdiff_t>(first_unknown), report_.problems.end());
  }

  bool has(std::string_view key, bool /*held*/) override { return find(key) != nullptr; }

  bool has_list(std::string_view key, bool /*held*/) override {
    const toml::node* node = find(key);
    return node != nullptr && node->is_array();
  }

  std::vector<std::string> own_keys(std::vector<std::string> /*held*/) override {
    std::vector<std::string> keys;
    for (const auto& [key, node] : table_) keys.emplace_back(key.str());
    return keys;
  }

  std::size_t count(std::string_view key, std::size_t /*held*/, std::size_t limit) override {
    const toml::node* node = find(key);
    if (node == nullptr) return 0;
    const toml::array* items = node->as_array();
    if (items == nullptr) {
      const bool is_nested = path_to(key).find('[') != std::string::npos;
      complain(key, fmt::format("expected a list of tables, {}, but found {}",
                                is_nested ? fmt::format("as in {} = [{{ ... }}]", key)
                                          : fmt::format("each headed [[{}]]", path_to(key)),
                                describe(*node)));
      return 0;
    }
    if (items->size() <= limit) return items->size();
    complain(key, fmt::format("there are {}, and the limit is {}", items->size(), limit));
    return 0;
  }

  void value(std::string_view key, const Read& read, const Write& /*write*/) override {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    if (const auto done = read(*node); !done) complain(key, done.error().message);
  }

  void table(std::string_view key, Layout /*layout*/, const Body& body) override {
    if (const toml::node* node = find(key)) enter(*node, path_to(key), body);
  }

  void item(std::string_view key, std::size_t index, const Body& body) override {
    const toml::node& node = *find(key)->as_array()->get(index);
    const auto path = fmt::format("{}[{}]", path_to(key), index);
    report_.lines[path] = node.source().begin.line;
    enter(node, path, body);
  }

  void complain(std::string_view key, const std::string& message) override {
    report_.problems.push_back({path_to(key), message});
  }

  void refuse_table(std::size_t count, std::size_t limit) override {
    report_.problems.push_back(
        {path_, fmt::format("there are {}, and the limit is {}", count, limit)});
    for (const auto& [key, node] : table_) used_.insert(&node);
  }

 private:
  std::string path_to(std::string_view key) const {
    return path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
  }

  // Finds "winter" as "Winter" too, and "autumn" as "fall".
  const toml::node* find(std::string_view key) {
    known_.emplace(key);
    const toml::node* node = table_.get(key);
    if (node == nullptr) {
      auto found = by_plain_key_.find(plain_key(key));
      if (found == by_plain_key_.end() && key == "autumn") found = by_plain_key_.find("fall");
      if (found != by_plain_key_.end()) node = found->second;
    }
    if (node != nullptr && used_.insert(node).second) {
      report_.lines[path_to(key)] = node->source().begin.line;
    }
    return node;
  }

  void enter(const toml::node& node, std::string path, const Body& body) {
    if (const toml::table* inner = node.as_table()) {
      Reader(*inner, std::move(path), report_).run(body);
    } else {
      report_.problems.push_back(
          {std::move(path), "expected a table, but found " + describe(node)});
    }
  }

  void reject(std::string_view key, const toml::node& node) {
    report_.lines[path_to(key)] = node.source().begin.line;
    const auto canonical = sky::canonical_name(key);
    complain(key, known_.contains(canonical)
                      ? fmt::format("{} is given twice", text::quote(canonical))
                      : "unknown key; " + advice_for(key));
  }

  std::string advice_for(std::string_view unknown) const {
    for (const auto& [key, advice] : kBesideLatitude) {
      if (key == plain_key(unknown) && known_.contains("latitude")) return std::string(advice);
    }
    return text::suggest(unknown, {known_.begin(), known_.end()});
  }

  const toml::table& table_;
  std::string path_;
  ReadReport& report_;
  std::map<std::string, const toml::node*> by_plain_key_;
  std::set<std::string> known_;
  std::set<const toml::node*> used_;
};

}  // namespace

unsigned ReadReport::line_of(std::string path) const {
  while (!path.empty()) {
    if (const auto found = lines.find(path); found != lines.end()) return found->second;
    const auto cut = path.find_last_of(".[");
    path.resize(cut == std::string::npos ? 0 : cut);
  }
  return 0;
}

ReadReport read_form(const toml::table& root, const Form::Body& schema) {
  ReadReport report;
  Reader(root, "", report).run(schema);
  return report;
}

}  // namespace almanac::config
