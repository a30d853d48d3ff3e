// Draws one world on a canvas, with a camera that turns around it.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { Atmosphere } from "./atmosphere.js";
import { makeBackdrop, makeClouds } from "./clouds.js";
import { makePrecipitation } from "./precipitation.js";
import { makeTerrain } from "./terrain.js";
import { WeatherMap } from "./weather-map.js";

export class View {
  #renderer;
  #camera = new THREE.PerspectiveCamera(30, 1, 5, 1000);
  #controls;
  #scene = new THREE.Scene();
  /** @type {{world: import("almanac-sky").World, weather: WeatherMap, air: Atmosphere} | undefined} */
  #shown;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#camera.position.set(-105, 88, 160);
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.target.set(0, 0, 0);
    this.#controls.enablePan = false;
    this.#controls.minDistance = 70;
    this.#controls.maxDistance = 320;
    this.#controls.maxPolarAngle = 1.38;
    this.#controls.update();
    this.#fit();
    addEventListener("resize", () => this.#fit());
  }

  #fit() {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 1.5));
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.#camera.aspect = innerWidth / innerHeight;
    this.#camera.zoom = Math.min(1, this.#camera.aspect / 1.7);
    this.#camera.updateProjectionMatrix();
  }

  /** @param {import("almanac-sky").World} world */
  #build(world) {
    for (const mesh of /** @type {THREE.Mesh<any, THREE.Material>[]} */ (this.#scene.children)) {
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
    this.#shown?.air.dispose();
    const weather = new WeatherMap(world.map);
    const air = new Atmosphere(world.map, weather);
    this.#scene.clear().add(makeBackdrop(air), ...makeTerrain(world, air));
    this.#scene.add(makePrecipitation(air), makeClouds(air));
    return { world, weather, air };
  }

  /**
   * @param {import("almanac-sky").World} world
   * @param {import("almanac-sky").Sky} sky gives the moment, the sun and the wind
   * @param {number} seconds since the last frame
   */
  draw(world, sky, seconds) {
    if (this.#shown?.world !== world) this.#shown = this.#build(world);
    this.#shown.weather.update(world, sky.date.game_ms, seconds);
    this.#shown.air.update(sky, seconds);
    this.#renderer.render(this.#scene, this.#camera);
  }
}
