#include "tests/support/terminal.hpp"

#include <csignal>
#include <stdexcept>

namespace almanac::test {

Terminal::Terminal(const Arguments& command, int width, int height)
    : server_({"env", "-u", "NO_COLOR", "LC_ALL=C.UTF-8", "tmux", "-D", "-S", files_.path("socket"),
               "-f",
               files_.write("tmux.conf",
                            "set -g status off\nset -g default-terminal tmux-256color\nset -s "
                            "escape-time 0\n")}) {
  eventually([&] { return std::filesystem::exists(files_.path("socket")); });
  const std::string script =
      R"(trap : INT; env "$@"; echo "exit $?"; stty -a | grep -oE -- '-?(icanon|echo) '; exec cat)";
  const auto started = tmux(Arguments{"new-session", "-d", "-x", std::to_string(width), "-y",
                                      std::to_string(height), "sh", "-c", script, "sh"} +
                            command);
  if (started.status != 0) throw std::runtime_error("tmux: " + started.err);
}

Terminal::~Terminal() {
  server_.signal(SIGTERM);
  eventually([&] { return server_.poll().has_value(); });
}

void Terminal::press(const Arguments& keys) const { tmux(Arguments{"send-keys"} + keys); }

void Terminal::resize(int width, int height) const {
  tmux({"resize-window", "-x", std::to_string(width), "-y", std::to_string(height)});
}

std::string Terminal::screen(bool with_colours) const {
  return tmux({"capture-pane", with_colours ? "-pe" : "-p"}).out;
}

std::string Terminal::await(const std::string& text) const {
  std::string shown;
  const auto has_text = [&] {
    shown = screen();
    return shown.find(text) != std::string::npos;
  };
  if (!eventually(has_text))
    throw std::runtime_error("the screen never showed '" + text + "':\n" + shown);
  return shown;
}

Outcome Terminal::tmux(const Arguments& arguments) const {
  return run(Arguments{"LC_ALL=C.UTF-8", "tmux", "-N", "-S", files_.path("socket")} + arguments);
}

}  // namespace almanac::test
