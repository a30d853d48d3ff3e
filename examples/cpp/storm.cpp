// Watches the sky of the server on this machine, forces a storm and clears it: storm [DATA_FOLDER]
#include <almanac/client.hpp>
#include <cmath>
#include <iostream>

namespace kit = almanac::kit;

void show(const kit::Sky& sky) {
  std::cout << sky.date.text << ": " << sky.kind_id << (sky.forced ? " (forced), " : ", ")
            << std::lround(sky.temperature_c) << "°C\n";
}

int main(int argc, char** argv) try {
  const auto server = kit::Server::local(argc > 1 ? argv[1] : "");

  // A game would call watcher.sky() each frame; that call never blocks.
  const kit::Watcher watcher(server, "default");
  const kit::Sky before = watcher.wait_for([](const kit::Sky&) { return true; });
  show(before);

  const kit::Operator admin(server, "example");
  const auto storm = admin.force({"default", kit::State::kStorm, std::chrono::hours(2)});
  show(watcher.wait_for([](const kit::Sky& sky) { return sky.forced; }));

  admin.clear(storm);
  show(watcher.wait_for([&](const kit::Sky& sky) { return sky.forced == before.forced; }));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
