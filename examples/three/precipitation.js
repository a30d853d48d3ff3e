// Drops and flakes all over the map. Each looks up the weather where it is, and hides if that is dry.
import * as THREE from "three";

const COUNT = 40_000;

/** @param {import("./atmosphere.js").Atmosphere} atmosphere */
export function makePrecipitation(atmosphere) {
  // Each is one triangle around a unit circle, whose corners share four random numbers.
  const corners = new Float32Array(9 * COUNT);
  const chances = new Float32Array(12 * COUNT);
  for (let i = 0; i < COUNT; i++) {
    const chance = Array.from({ length: 4 }, () => THREE.MathUtils.seededRandom());
    corners.set([-1.74, -1, 0, 1.74, -1, 0, 0, 2, 0], 9 * i);
    chances.set([...chance, ...chance, ...chance], 12 * i);
  }
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(corners, 3))
    .setAttribute("chance", new THREE.BufferAttribute(chances, 4));

  const material = atmosphere.material({
    vertexShader: /* glsl */ `
      attribute vec4 chance;
      varying vec2 corner;
      varying vec4 tint;
      void main() {
        vec2 source = (chance.xy - 0.5) * (extent - 8.0);
        Air air = airAt(source);
        bool isSnow = air.snow > air.rain;
        float fallen = fract(chance.z + seconds * (isSnow ? 0.13 : 0.9) * (0.8 + 0.4 * chance.w));
        vec3 way = vec3(wind.x, -CLOUD_BASE, wind.y);
        vec3 p = vec3(source.x, CLOUD_BASE + 0.5, source.y) + way * fallen;
        if (isSnow) p.xz += 0.4 * sin(1.3 * seconds + 90.0 * chance.zw);

        vec3 along = isSnow ? vec3(0.0, 0.15, 0.0) : mat3(viewMatrix) * way * -0.05;
        vec3 corners = vec3(isSnow ? 0.15 : 0.07, 0.0, 0.0) * position.x + along * position.y;
        float isShown = step(chance.w, air.rain + air.snow - 0.02);
        gl_Position = projectionMatrix * (viewMatrix * vec4(p, 1.0) + vec4(corners * isShown, 0.0));
        corner = position.xy;
        // A drop is dark against the sky, and then pale against the ground.
        float brightness = isSnow ? 3.0 : mix(0.12, 0.9, fallen * fallen);
        tint = encoded((skylight + 0.2 * sunlight) * brightness, isSnow ? 0.95 : 0.6);
      }`,
    fragmentShader: /* glsl */ `
      varying vec2 corner;
      varying vec4 tint;
      void main() {
        gl_FragColor = vec4(tint.rgb, tint.a * (1.0 - smoothstep(0.3, 1.0, length(corner))));
      }`,
    transparent: true,
    depthWrite: false,
  });
  const precipitation = new THREE.Mesh(geometry, material);
  precipitation.frustumCulled = false;
  return precipitation;
}
