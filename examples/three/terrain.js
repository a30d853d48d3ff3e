// The world's own land: its heights, coloured and wooded by each zone's biome. A world with no
// heights is flat.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

const { seededRandom } = THREE.MathUtils;

const SEGMENTS = 256;
const FLOOR = -5;
const HIGHEST = 17; // which is under the clouds
const BEACH = 0.12;

/** @type {(colour: string, trees: number) => {colour: THREE.Color, trees: number}} */
const look = (colour, trees) => ({ colour: new THREE.Color(colour), trees });
const PLAINS = look("#7d9c45", 0.08);
const LOOKS = new Map([
  ["forest", look("#4c7438", 0.9)],
  ["alpine", look("#77795f", 0)],
  ["steppe", look("#b8a060", 0.01)],
  ["wetland", look("#5c8450", 0.2)],
  ["desert", look("#c9a268", 0)],
  ["mountains", look("#77795f", 0.2)],
  ["tundra", look("#8a9172", 0.05)],
  ["strait", look("#2f6a8c", 0)],
  ["jungle", look("#3f7a3a", 0.9)],
  ["volcano", look("#54504a", 0.05)],
  ["desert_coast", look("#d6bc84", 0.02)],
]);

/**
 * The ground at each vertex of the land, row by row from the north-west.
 * @param {import("almanac-sky").World} world
 */
function survey(world) {
  const { heights_m, zones } = world.sampleMap({ columns: SEGMENTS + 1, rows: SEGMENTS + 1 });
  const looks = world.zones().map((zone) => LOOKS.get(zone.biome_id) ?? PLAINS);
  const scale = HIGHEST / heights_m.reduce((most, height) => Math.max(most, height), 3000);
  return Array.from(heights_m, (height, i) => ({
    level: height < 0 ? Math.max(height * scale, FLOOR / 2) : height * scale + BEACH,
    ...looks[zones[i]],
  }));
}

const SURFACE = /* glsl */ `
  varying vec3 place, facing, colour;

  float lyingSnow() {
    float depth = texture(groundMap, place.xz / extent + 0.5).r;
    return smoothstep(0.0, 0.35, 1.3 * depth - 0.5 * noise(place * 1.3) - 0.02);
  }

  vec4 throughFog(vec3 lit) {
    float banks = 0.45 + 0.7 * noise(vec3((place.xz - 0.4 * drift) * 0.16, 0.05 * seconds));
    float fog = texture(groundMap, mapAt(place.xz)).g * banks * (1.0 - smoothstep(2.0, 9.0, place.y));
    return encoded(mix(lit, 0.8 * skylight + 0.25 * sunlight, min(0.85 * fog, 0.9)), 1.0);
  }
`;

/** @typedef {ReturnType<typeof survey>} Ground */
/** @typedef {import("./atmosphere.js").Atmosphere} Atmosphere */

/** @param {Ground} ground @param {Atmosphere} atmosphere */
function makeLand(ground, atmosphere) {
  const { x: width, y: depth } = atmosphere.extent;
  const geometry = new THREE.PlaneGeometry(width, depth, SEGMENTS, SEGMENTS).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colours = new Float32Array(3 * position.count);
  for (let i = 0; i < position.count; i++) {
    const { level, colour } = ground[i];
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
        float rock = max(1.0 - smoothstep(0.45, 0.7, normal.y), smoothstep(8.0, 12.0, level));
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

/** @param {Ground} ground @param {THREE.Mesh} land @param {Atmosphere} atmosphere */
function makeTrees(ground, land, atmosphere) {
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
  const { position } = land.geometry.attributes;
  const cones = [];
  for (let i = 0; i < position.count; i++) {
    if (position.getY(i) < 0 || seededRandom() > 0.2 * ground[i].trees) continue;
    const size = 0.5 + 0.4 * seededRandom();
    const cone = new THREE.ConeGeometry(0.42 * size, 1.4 * size, 5, 1, true);
    cones.push(cone.translate(position.getX(i), position.getY(i) + 0.6 * size, position.getZ(i)));
  }
  return new THREE.Mesh(cones.length > 0 ? mergeGeometries(cones) : undefined, material);
}

/** @param {import("almanac-sky").World} world @param {Atmosphere} atmosphere */
export function makeTerrain(world, atmosphere) {
  const ground = survey(world);
  const land = makeLand(ground, atmosphere);
  return [land, makeTrees(ground, land, atmosphere)];
}
