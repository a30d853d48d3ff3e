#include "server/storage/files/named_secrets.hpp"

#include <algorithm>
#include <sstream>

#include "server/storage/files/durable_file.hpp"
#include "shared/base/files/text_file.hpp"
#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::storage {

NamedSecrets::NamedSecrets(std::filesystem::path file, std::string noun)
    : file_(std::move(file)), noun_(std::move(noun)) {
  constexpr std::size_t kMaxFileBytes = 1 << 20;
  if (!std::filesystem::exists(file_)) return;
  std::istringstream lines(or_throw(text::read_file(file_, kMaxFileBytes)));
  for (std::string hash, name; lines >> hash && std::getline(lines, name);) {
    if (!text::trim(name).empty()) hashes_[std::string(text::trim(name))] = hash;
  }
}

Result<NamedSecrets::Created> NamedSecrets::create(std::string_view name, std::size_t bytes,
                                                   const std::string& suffix) {
  const auto clean =
      text::clean_line(fmt::format("the {}'s name", noun_), name, text::kMaxNameLength);
  if (!clean) return pass_on(clean);
  if (find(*clean) != hashes_.end())
    return refuse(Reason::kNameTaken, "the {} {} already exists; revoke it first", noun_,
                  text::quote(*clean));
  if (hashes_.size() >= kMost)
    return refuse(Reason::kOverLimit, "the limit is {} named {}s", kMost, noun_);
  Created created{*clean, secrets::random_hex(bytes)};
  hashes_[*clean] = secrets::hash_of(created.secret) + suffix;
  const bool was_saved = std::exchange(is_saved_, false);
  const auto saved = save();
  if (saved) return created;
  hashes_.erase(*clean);
  is_saved_ = was_saved;
  return pass_on(saved);
}

Result<std::string> NamedSecrets::revoke(std::string_view name) {
  if (const auto found = find(name); found != hashes_.end()) {
    is_saved_ = false;
    return hashes_.extract(found).key();
  }
  std::vector<std::string> known;
  known.reserve(hashes_.size());
  for (const auto& [each, hash] : hashes_) known.push_back(each);
  return refuse(Reason::kUnknownName, "no {} is called {}; {}", noun_, text::quote(name),
                text::suggest(name, known));
}

Result<void> NamedSecrets::save() {
  if (is_saved_) return {};
  std::string lines;
  for (const auto& [name, hash] : hashes_) lines += fmt::format("{} {}\n", hash, name);
  return try_to_write_private_file(file_, lines).map([&] { is_saved_ = true; });
}

secrets::NamedHashes::const_iterator NamedSecrets::find(std::string_view name) const {
  const auto wanted = text::fold(text::trim(name));
  return std::ranges::find_if(hashes_,
                              [&](const auto& each) { return text::fold(each.first) == wanted; });
}

}  // namespace almanac::storage
