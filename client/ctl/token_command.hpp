// What the commands about tokens, invitations and webhooks share.
#pragma once

#include <absl/strings/ascii.h>

#include "client/ctl/commands.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::ctl {

// These calls carry no request id: a reply can hold a secret, so the server does not store it for
// retries.
template <class Reply, class Request>
Action token_command(const std::shared_ptr<Request>& request,
                     std::string (*to_text)(const Reply&)) {
  return [=](Session& session) {
    request->set_author(session.author());
    session.show(session.ask<Reply>(*request), to_text);
  };
}

// An option whose words are separated by commas. `words` must outlive the parsing.
inline void add_words(CLI::App& flags, const std::string& option, const std::string& noun,
                      google::protobuf::RepeatedPtrField<std::string>* words,
                      const std::string& help) {
  flags
      .add_option_function<std::vector<std::string>>(
          option, [words](const auto& typed) { words->Assign(typed.begin(), typed.end()); }, help)
      ->type_name(absl::AsciiStrToUpper(noun) + ",...")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check([noun](Text word) {
        return text::is_utf8(word) && !word.empty() ? "" : "name a " + noun;
      });
}

}  // namespace almanac::ctl
