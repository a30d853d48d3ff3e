// The particles alone, over the scene that an App last drew.
#pragma once

#include "client/desktop/app.hpp"

namespace almanac::test {

struct Rain {
  Rain(desktop::App& app, double thickness) : app(app), camera(app.renderer().camera()) {
    tiles.cover(camera.area());
    air.cover(camera.area());
    light.cover(camera.area());
    camera.area().for_each([&](terrain::TilePos at) { air[at].rain = thickness; });
  }

  void step() {
    const client::Surroundings& around = app.game().around();
    particles.update({around, around.frame.sky, camera, tiles, air, day, 0, 1.0 / 60},
                     app.renderer().atlas(), light);
  }

  desktop::App& app;
  scene::Camera camera;
  scene::Tiles tiles;
  scene::Grid<scene::Air> air;
  scene::Grid<art::Colour> light;
  scene::Daylight day;
  scene::Particles particles;
};

}  // namespace almanac::test
