// The light, the wind and the shape of the clouds, which every shader of the scene shares.
// East is +X and south is +Z. The map's longer side is SIZE units, whatever its size in tiles.
import * as THREE from "three";

const SIZE = 128;
const NOISE_SIZE = 32;
const { degToRad, smoothstep, seededRandom } = THREE.MathUtils;

const NIGHT = { zenith: new THREE.Color("#060b1c"), horizon: new THREE.Color("#17233f") };
const DAY = { zenith: new THREE.Color("#3b78c9"), horizon: new THREE.Color("#c4dcee") };
const TWILIGHT = new THREE.Color("#f09a62");
const MOONLIGHT = new THREE.Color("#8fa8e0");
const SKYLIGHT = new THREE.Color("#b4cdf0");
const STARLIGHT = new THREE.Color("#39466e");

const SHARED = /* glsl */ `
  precision highp sampler3D;
  uniform sampler2D airMap, groundMap;
  uniform sampler3D noiseMap;
  uniform vec2 extent, wind, drift;
  uniform vec3 toSun, sunlight, skylight, zenith, horizon;
  uniform float seconds;
  const float CLOUD_BASE = 21.0, CLOUD_TOP = 32.0;

  struct Air { float cloud, rain, snow, gloom; };

  float noise(vec3 p) { return textureLod(noiseMap, p / ${NOISE_SIZE}.0, 0.0).r; }

  // The lookup is pushed about by noise, to hide the grid's squares.
  vec2 mapAt(vec2 p) {
    vec2 push = textureLod(noiseMap, vec3((p - drift) * 0.009, 0.3), 0.0).rg - 0.5;
    return (p + 5.0 * push) / extent + 0.5;
  }

  Air airAt(vec2 p) {
    vec4 air = textureLod(airMap, mapAt(p), 2.0); // blurred, so that a front is not a wall
    return Air(air.r, air.g, air.b, air.a);
  }

  float cloudAt(vec3 p, Air air) {
    float depth = 0.5 + 0.25 * air.cloud + 0.25 * air.gloom;
    float height = (p.y - CLOUD_BASE) / (depth * (CLOUD_TOP - CLOUD_BASE));
    vec3 q = p - vec3(drift.x, 0.15 * seconds, drift.y);
    float billows = 0.56 * noise(q * 0.15) + 0.29 * noise(q * 0.41 + 7.0) + 0.15 * noise(q * 1.07);
    vec2 inside = 0.5 * extent - abs(p.xz);
    float edge = 1.0 - smoothstep(0.0, 6.0, min(inside.x, inside.y));
    float needed = mix(0.8, 0.44, air.cloud) - 0.2 * smoothstep(0.82, 1.0, air.cloud)
      + 0.42 * height * height + 0.25 * (1.0 - smoothstep(0.0, 0.14, height)) + 0.5 * edge * edge;
    return smoothstep(0.0, 0.1, billows - needed) * step(height, 1.2);
  }

  // The light that reaches a surface, through the clouds and from the whole sky.
  vec3 lightAt(vec3 p, vec3 normal) {
    vec3 above = p + toSun * (CLOUD_BASE + 1.6 - p.y) / max(toSun.y, 0.55);
    Air air = airAt(p.xz);
    float shade = max(0.8 * cloudAt(above, airAt(above.xz)), 0.9 * air.gloom);
    return sunlight * max(dot(normal, toSun), 0.0) * (1.0 - shade)
      + skylight * (0.7 + 0.3 * normal.y) * (1.0 - 0.4 * air.gloom);
  }

  vec4 encoded(vec3 colour, float alpha) {
    return vec4(pow(1.0 - exp(-1.25 * colour), vec3(1.0 / 2.2)), alpha);
  }
`;

function noiseTexture() {
  seededRandom(1);
  const bytes = Uint8Array.from({ length: 2 * NOISE_SIZE ** 3 }, () => 256 * seededRandom());
  const texture = new THREE.Data3DTexture(bytes, NOISE_SIZE, NOISE_SIZE, NOISE_SIZE);
  texture.format = THREE.RGFormat;
  texture.magFilter = texture.minFilter = THREE.LinearFilter;
  texture.wrapS = texture.wrapT = texture.wrapR = THREE.RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}

export class Atmosphere {
  #uniforms;
  #wind = new THREE.Vector2();

  /**
   * @param {import("almanac-sky").Area} area
   * @param {import("./weather-map.js").WeatherMap} weather
   */
  constructor({ width, height }, weather) {
    this.extent = new THREE.Vector2(width, height).multiplyScalar(SIZE / Math.max(width, height));
    this.#uniforms = {
      airMap: { value: weather.air.texture },
      groundMap: { value: weather.ground.texture },
      noiseMap: { value: noiseTexture() },
      extent: { value: this.extent },
      wind: { value: new THREE.Vector2() },
      drift: { value: new THREE.Vector2() },
      toSun: { value: new THREE.Vector3() },
      sunlight: { value: new THREE.Color() },
      skylight: { value: new THREE.Color() },
      zenith: { value: new THREE.Color() },
      horizon: { value: new THREE.Color() },
      seconds: { value: 0 },
    };
  }

  dispose() {
    const { airMap, groundMap, noiseMap } = this.#uniforms;
    for (const map of [airMap, groundMap, noiseMap]) map.value.dispose();
  }

  /**
   * A material whose shaders can use the functions above.
   * @param {THREE.ShaderMaterialParameters} parameters
   */
  material({ vertexShader, fragmentShader, ...rest }) {
    return new THREE.ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader: SHARED + vertexShader,
      fragmentShader: SHARED + fragmentShader,
      ...rest,
    });
  }

  /**
   * @param {import("almanac-sky").Sky} sky
   * @param {number} seconds since the last frame
   */
  update(sky, seconds) {
    const { wind, drift, toSun, sunlight, skylight, zenith, horizon } = this.#uniforms;
    this.#uniforms.seconds.value += seconds;

    const from = degToRad(sky.wind_from_deg);
    this.#wind.set(-Math.sin(from), Math.cos(from)).multiplyScalar(0.6 + 0.15 * sky.wind_mps);
    wind.value.lerp(this.#wind, 1 - Math.exp(-seconds));
    drift.value.addScaledVector(wind.value, seconds);

    // By night, the scene is lit from the opposite side of the sky.
    const elevation = sky.sun_elevation_deg;
    const isNight = elevation < -4;
    const fromZenith = degToRad(90 - Math.max(Math.abs(elevation), 4));
    const bearing = degToRad((isNight ? 0 : 180) - sky.sun_azimuth_deg);
    toSun.value.setFromSphericalCoords(1, fromZenith, bearing);
    if (isNight) {
      sunlight.value.copy(MOONLIGHT).multiplyScalar(0.4 * smoothstep(-elevation, 4, 12));
    } else {
      const { red, green, blue } = sky.sun_colour;
      sunlight.value.setRGB(red, green, blue, THREE.SRGBColorSpace);
      sunlight.value.multiplyScalar(1.8 * smoothstep(elevation, -4, 6));
    }

    const day = smoothstep(elevation, -12, 8);
    const glow = 1 - smoothstep(Math.abs(elevation), 0, 13);
    skylight.value.lerpColors(STARLIGHT, SKYLIGHT, 0.6 * day).lerp(TWILIGHT, 0.15 * glow);
    zenith.value.lerpColors(NIGHT.zenith, DAY.zenith, day);
    horizon.value.lerpColors(NIGHT.horizon, DAY.horizon, day).lerp(TWILIGHT, 0.7 * glow);
  }
}
