#include "client/ctl/commands.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::ctl {

CLI::App& Commands::add(CLI::App& parent, const std::string& name, const std::string& help,
                        Declare declare) {
  CLI::App& flags = add(parent, name, help, Action());
  actions_.back().second = declare(flags);
  return flags;
}

CLI::App& Commands::add(CLI::App& parent, const std::string& name, const std::string& help,
                        Action action) {
  CLI::App& flags = *parent.add_subcommand(name, help)->require_subcommand(0, 0);
  actions_.emplace_back(&flags, std::move(action));
  return flags;
}

CLI::App& Commands::group(CLI::App& parent, const std::string& name, const std::string& help) {
  return *parent.add_subcommand(name, help)->require_subcommand(1);
}

void Commands::run(Session& session) const {
  for (const auto& [flags, action] : actions_) {
    if (flags->parsed() && flags->get_subcommands().empty()) action(session);
  }
}

CLI::Option* add_text(CLI::App& flags, const std::string& name, const std::string& type,
                      const std::function<void(const std::string&)>& set, const std::string& help) {
  return flags.add_option_function<std::string>(name, set, help)
      ->type_name(type)
      ->required(!name.starts_with('-'));
}

std::string how_to_confirm(const std::string& precondition) {
  if (precondition.empty()) return "";
  return fmt::format("To do this only if nothing changes meanwhile, use --precondition {}\n",
                     text::printable(precondition));
}

}  // namespace almanac::ctl
