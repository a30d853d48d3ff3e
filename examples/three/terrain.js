// Hills, lakes and trees to stand under the weather. Almanac supplies only each place's biome, so
// that the mountains here are where its weather is that of mountains.
import * as THREE from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

const { clamp, lerp, seededRandom, smoothstep } = THREE.MathUtils;

const SEGMENTS = 220;
const SURVEY = 24;
const FLOOR = -5;

/** @typedef {{colour: THREE.Color, level: number, peaks: number, trees: number}} Look */

/** @type {(colour: string, level: number, peaks: number, trees: number) => Look} */
const look = (colour, level, peaks, trees) => ({
  colour: new THREE.Color(colour),
  level,
  peaks,
  trees,
});
const PLAINS = look("#7d9c45", 1.1, 0, 0.12);
const LOOKS = new Map([
  ["forest", look("#4c7438", 1.5, 0.08, 1)],
  ["wetland", look("#5c8450", 0.05, 0, 0.2)],
  ["desert", look("#c9a268", 1.7, 0.12, 0)],
  ["mountains", look("#77795f", 2.4, 1, 0.25)],
  ["tundra", look("#8a9172", 1.2, 0.2, 0.08)],
  ["strait", look("#c9b888", -2.4, 0, 0)],
  ["jungle", look("#3f7a3a", 2, 0.15, 1)],
  ["volcano", look("#54504a", 2.4, 0.9, 0.05)],
  ["desert_coast", look("#d6bc84", 1.2, 0.05, 0.02)],
]);

const perlin = new ImprovedNoise();

/** @param {number} x @param {number} z @param {(noise: number) => number} shape */
function fractal(x, z, shape = (noise) => noise) {
  let sum = 0;
  for (let scale = 1; scale <= 16; scale *= 2)
    sum += shape(perlin.noise(x * scale, z * scale, scale + 0.5)) / scale;
  return sum;
}

/**
 * Returns a function that gives the ground at a point of the scene.
 * @param {import("almanac-sky").World} world
 * @param {THREE.Vector2} extent
 */
function survey(world, extent) {
  const { x, y, width, height } = world.map;
  const looks = Array.from({ length: SURVEY * SURVEY }, (_, i) => {
    const across = ((i % SURVEY) + 0.5) / SURVEY;
    const down = (Math.floor(i / SURVEY) + 0.5) / SURVEY;
    const sky = world.sky({ x: x + across * width, y: y + down * height });
    return LOOKS.get(sky.zone.biome_id) ?? PLAINS;
  });
  /** @param {number} east @param {number} south */
  return (east, south) => {
    const wander = 1.4 * fractal(east / 14, south / 14);
    const column = (east / extent.x + 0.5) * SURVEY - 0.5 + wander;
    const row = (south / extent.y + 0.5) * SURVEY - 0.5 - wander;
    const ground = look("black", 0, 0, 0);
    for (const i of [Math.floor(column), Math.floor(column) + 1]) {
      for (const j of [Math.floor(row), Math.floor(row) + 1]) {
        const near = looks[clamp(j, 0, SURVEY - 1) * SURVEY + clamp(i, 0, SURVEY - 1)];
        const share = (1 - Math.abs(column - i)) * (1 - Math.abs(row - j));
        ground.colour.add(near.colour.clone().multiplyScalar(share));
        ground.level += near.level * share;
        ground.peaks += near.peaks * share;
        ground.trees += near.trees * share;
      }
    }
    const ridges = fractal(east / 22, south / 22, (noise) => (1 - Math.abs(noise)) ** 3);
    const peaks = lerp(ground.peaks, smoothstep(ground.peaks, 0, 1), 0.5) * 3.3 * ridges ** 2;
    ground.level += 2 * fractal(east / 13 + 9, south / 13) + peaks;
    return ground;
  };
}

const SURFACE = /* glsl */ `
  varying vec3 place, facing, colour;

  float lyingSnow() {
    float depth = texture(groundMap, mapAt(place.xz)).r;
    return smoothstep(0.0, 0.35, 1.3 * depth - 0.5 * noise(place * 1.3) - 0.02);
  }

  vec4 throughFog(vec3 lit) {
    float banks = 0.45 + 0.7 * noise(vec3((place.xz - 0.4 * drift) * 0.16, 0.05 * seconds));
    float fog = texture(groundMap, mapAt(place.xz)).g * banks * (1.0 - smoothstep(2.0, 9.0, place.y));
    return encoded(mix(lit, 0.8 * skylight + 0.25 * sunlight, min(0.85 * fog, 0.9)), 1.0);
  }
`;

/** @typedef {ReturnType<typeof survey>} GroundAt */
/** @typedef {import("./atmosphere.js").Atmosphere} Atmosphere */

/** @param {GroundAt} groundAt @param {Atmosphere} atmosphere */
function makeLand(groundAt, atmosphere) {
  const { x: width, y: depth } = atmosphere.extent;
  const geometry = new THREE.PlaneGeometry(width, depth, SEGMENTS, SEGMENTS).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colours = new Float32Array(3 * position.count);
  for (let i = 0; i < position.count; i++) {
    const { level, colour } = groundAt(position.getX(i), position.getZ(i));
    // The outermost vertices drop to the floor, and so make the sides.
    const isEdge = [i % (SEGMENTS + 1), Math.floor(i / (SEGMENTS + 1))].some(
      (index) => index % SEGMENTS === 0,
    );
    position.setY(i, isEdge ? FLOOR : level);
    colour.toArray(colours, 3 * i);
  }
  geometry.setAttribute("tint", new THREE.BufferAttribute(colours, 3)).computeVertexNormals();

  const material = atmosphere.material({
    vertexShader: /* glsl */ `
      attribute vec3 tint;
      varying vec3 place, facing, colour;
      varying float level;
      void main() {
        level = position.y;
        place = vec3(position.x, level > ${FLOOR}.0 ? max(level, 0.0) : level, position.z);
        facing = normal;
        colour = tint;
        gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
      }`,
    fragmentShader: /* glsl */ `${SURFACE}
      varying float level;
      void main() {
        vec3 normal = normalize(facing);
        float grain = 0.6 * noise(place * 0.7) + 0.4 * noise(place * 3.1);
        if (place.y < -0.001 || any(greaterThan(abs(place.xz), extent * ${0.5 - 1 / SEGMENTS} + 0.01))) {
          vec3 earth = vec3(0.11, 0.075, 0.05) * (0.6 + 0.8 * noise(place * vec3(0.12, 2.0, 0.12)));
          gl_FragColor = encoded(earth * (skylight + 0.3 * sunlight), 1.0);
          return;
        }
        vec3 albedo = colour * (0.75 + 0.5 * grain);
        float rock = max(1.0 - smoothstep(0.62, 0.8, normal.y), smoothstep(6.0, 9.0, level));
        albedo = mix(albedo, vec3(0.2, 0.18, 0.17) * (0.6 + 0.8 * grain), rock);
        albedo = mix(vec3(0.4, 0.36, 0.22), albedo, smoothstep(0.0, 0.15, level));
        albedo *= 1.0 - 0.3 * airAt(place.xz).rain;
        float snow = lyingSnow();
        albedo = mix(albedo, vec3(0.85, 0.9, 0.98), snow * smoothstep(0.3, 0.55, normal.y));
        if (level < 0.0) {
          normal = vec3(0.0, 1.0, 0.0);
          vec3 water = mix(vec3(0.07, 0.24, 0.27), vec3(0.02, 0.09, 0.2), smoothstep(0.0, 0.6, -level));
          water += 0.03 * noise(vec3(place.xz * 2.5, seconds));
          albedo = mix(water, vec3(0.45, 0.62, 0.75), snow);
        }
        gl_FragColor = throughFog(albedo * lightAt(place, normal));
      }`,
  });
  return new THREE.Mesh(geometry, material);
}

/** @param {GroundAt} groundAt @param {Atmosphere} atmosphere */
function makeTrees(groundAt, atmosphere) {
  const { x: width, y: depth } = atmosphere.extent;
  const material = atmosphere.material({
    vertexShader: /* glsl */ `
      varying vec3 place, facing, colour;
      void main() {
        place = position;
        facing = normal;
        colour = mix(vec3(0.02, 0.08, 0.035), vec3(0.09, 0.17, 0.04), noise(position * vec3(0.8, 0.0, 0.8)));
        gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
      }`,
    fragmentShader: /* glsl */ `${SURFACE}
      void main() {
        vec3 albedo = mix(colour, vec3(0.8), 0.25 * lyingSnow() * noise(place * 4.0));
        gl_FragColor = throughFog(albedo * lightAt(place, normalize(facing)));
      }`,
  });
  const cones = [];
  for (let i = 0; i < 14_000; i++) {
    const x = (seededRandom() - 0.5) * (width - 3);
    const z = (seededRandom() - 0.5) * (depth - 3);
    const ground = groundAt(x, z);
    const chance = ground.trees * (0.8 + 3 * fractal(x / 7, z / 7));
    if (ground.level < 0.15 || ground.level > 5.5 || seededRandom() > chance) continue;
    const size = 0.7 + 0.6 * seededRandom();
    const cone = new THREE.ConeGeometry(0.42 * size, 1.4 * size, 5, 1, true);
    cones.push(cone.translate(x, ground.level + 0.6 * size, z));
  }
  return new THREE.Mesh(cones.length > 0 ? mergeGeometries(cones) : undefined, material);
}

/** @param {import("almanac-sky").World} world @param {Atmosphere} atmosphere */
export function makeTerrain(world, atmosphere) {
  const groundAt = survey(world, atmosphere.extent);
  return [makeLand(groundAt, atmosphere), makeTrees(groundAt, atmosphere)];
}
