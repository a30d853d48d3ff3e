// What the programs' command lines have in common: exit statuses, errors and typed options.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <functional>
#include <optional>
#include <string>

#include "shared/sky/timeline/timeline.hpp"

namespace almanac::cli {

inline constexpr int kFailed = 1;
inline constexpr int kBadUsage = 2;

// Returns an exit status if the program should stop now: after --help, --version or bad usage.
std::optional<int> parse(CLI::App& flags, std::string_view version, int argc, char** argv);

// Runs a program's body, and turns an exception into a message and kFailed.
int guard(std::string_view program, const std::function<int()>& body) noexcept;

CLI::Option* add_address(CLI::App& flags, const std::string& name, std::string& address,
                         const std::string& help);
CLI::Option* add_seed(CLI::App& flags, std::optional<Seed>& seed, const std::string& help);
CLI::Option* add_position(CLI::App& flags, std::function<void(sky::Position)> set,
                          const std::string& help);

// The same, with an altitude or without.
CLI::Option* add_location(CLI::App& flags, std::function<void(const sky::Location&)> set,
                          const std::string& help);

// Adds --zone and --pos, which are mutually exclusive, and --biome.
void add_place(CLI::App& flags, const std::function<void(const sky::Place&)>& set);

}  // namespace almanac::cli
