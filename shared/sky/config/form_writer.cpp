#include <fmt/format.h>

#include "shared/sky/config/codecs.hpp"
#include "shared/sky/config/form.hpp"

namespace almanac::config {
namespace {

std::string spell_key(std::string_view key) {
  constexpr std::string_view kBare = "abcdefghijklmnopqrstuvwxyz0123456789_";
  return key.find_first_not_of(kBare) == std::string_view::npos ? std::string(key)
                                                                : Text::write(std::string(key));
}

class Writer final : public Form {
 public:
  explicit Writer(std::string prefix) : prefix_(std::move(prefix)) {}

  void value(std::string_view key, const Read& /*read*/, const Write& write) override {
    pairs_.push_back(fmt::format("{} = {}", spell_key(key), write()));
  }

  void table(std::string_view key, Layout layout, const Body& body) override {
    const auto path = prefix_ + spell_key(key);
    Writer inner(path + ".");
    body(inner);
    if (layout == Layout::kInline) {
      pairs_.push_back(fmt::format("{} = {{ {} }}", spell_key(key), fmt::join(inner.pairs_, ", ")));
      return;
    }
    if (!inner.pairs_.empty()) sections_ += fmt::format("\n[{}]\n", path);
    sections_ += inner.text();
  }

  void item(std::string_view key, std::size_t /*index*/, const Body& body) override {
    const auto path = prefix_ + spell_key(key);
    Writer inner(path + ".");
    body(inner);
    sections_ += fmt::format("\n[[{}]]\n{}", path, inner.text());
  }

  std::string text() const {
    return fmt::format("{}{}{}", fmt::join(pairs_, "\n"), pairs_.empty() ? "" : "\n", sections_);
  }

 private:
  std::string prefix_;
  std::vector<std::string> pairs_;
  std::string sections_;
};

}  // namespace

std::string write_form(const Form::Body& schema) {
  Writer root("");
  schema(root);
  auto written = root.text();
  return written.erase(0, written.find_first_not_of('\n'));
}

}  // namespace almanac::config
