// Any line, as a name, an invitation, a peer, a part from NATS or a plain client's command, is
// refused or read; and what is read is safe to print.
#include <cassert>

#include "client/terminal/plain_command.hpp"
#include "server/net/listener/admission_control.hpp"
#include "server/net/nats/message_parts.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/rpc/target.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace almanac;
  const std::string_view typed(bytes, size);
  const auto is_inert = [](const std::string& shown) { return text::printable(shown) == shown; };

  const auto name = text::clean_line("a name", typed, text::kMaxNameLength);
  assert(is_inert(name ? *name : name.error().message));

  for (const std::string scheme : {"", "tls://", "almanac://"}) {
    const auto target = rpc::parse_target(scheme + std::string(typed));
    assert(is_inert(target ? target->text() : target.error().message));
    assert(!target || rpc::parse_target(target->text()).value().text() == target->text());
  }

  const auto command = terminal::parse_command(typed, {7, 7});
  assert(command || is_inert(command.error().message));

  static_cast<void>(net::ClientAddress(typed));
  net::Reassembler reassembler;
  reassembler.add(typed.substr(0, size / 2));
  reassembler.add(typed.substr(size / 2));
  return 0;
}
