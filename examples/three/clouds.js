// The backdrop, and the clouds, which are drawn by stepping each ray through a box over the map.
import * as THREE from "three";

/** @param {import("./atmosphere.js").Atmosphere} atmosphere */
export function makeBackdrop(atmosphere) {
  const material = atmosphere.material({
    vertexShader: /* glsl */ `
      varying float height;
      void main() {
        height = uv.y;
        gl_Position = vec4(position.xy, 1.0, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      varying float height;
      void main() {
        vec3 colour = mix(horizon, zenith, smoothstep(0.25, 1.1, height));
        gl_FragColor = encoded(mix(0.3 * (zenith + horizon), colour, smoothstep(-0.3, 0.4, height)), 1.0);
      }`,
    depthWrite: false,
  });
  const backdrop = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  backdrop.frustumCulled = false;
  return backdrop;
}

/** @param {import("./atmosphere.js").Atmosphere} atmosphere */
export function makeClouds(atmosphere) {
  const material = atmosphere.material({
    vertexShader: /* glsl */ `
      varying vec3 farSide;
      void main() {
        farSide = vec3(position.x * extent.x, position.y < 0.0 ? CLOUD_BASE : CLOUD_TOP, position.z * extent.y);
        gl_Position = projectionMatrix * viewMatrix * vec4(farSide, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      varying vec3 farSide;
      void main() {
        vec3 ray = normalize(farSide - cameraPosition);
        vec3 a = (vec3(-0.5 * extent, CLOUD_BASE).xzy - cameraPosition) / ray;
        vec3 b = (vec3(0.5 * extent, CLOUD_TOP).xzy - cameraPosition) / ray;
        vec3 entries = min(a, b);
        float near = max(max(entries.x, entries.y), max(entries.z, 0.0));
        float far = distance(farSide, cameraPosition);
        float stride = max((far - near) / 110.0, 0.35);
        // Each pixel starts at another share of a stride, or the steps would show as bands.
        float jitter = fract(sin(dot(gl_FragCoord.xy, vec2(17.31, 63.77))) * 9371.3);

        vec3 colour = vec3(0.0);
        float clear = 1.0;
        for (float along = near + jitter * stride; along < far && clear > 0.02; along += stride) {
          vec3 p = cameraPosition + ray * along;
          Air air = airAt(p.xz);
          float density = cloudAt(p, air);
          if (density <= 0.0) continue;
          float sunward = cloudAt(p + 0.9 * toSun, air) + cloudAt(p + 2.4 * toSun, air);
          float height = (p.y - CLOUD_BASE) / (CLOUD_TOP - CLOUD_BASE);
          vec3 lit = 1.15 * sunlight * exp(-1.6 * sunward) + skylight * (0.45 + 1.3 * height);
          float opacity = 1.0 - exp(-1.1 * density * stride);
          colour += clear * opacity * lit * mix(1.0, 0.1 + 0.3 * height, air.gloom);
          clear *= 1.0 - opacity;
        }
        gl_FragColor = encoded(colour / max(1.0 - clear, 0.001), 1.0 - clear);
      }`,
    side: THREE.BackSide,
    transparent: true,
    depthTest: false,
  });
  const clouds = new THREE.Mesh(new THREE.BoxGeometry(), material);
  clouds.frustumCulled = false;
  clouds.renderOrder = 1;
  return clouds;
}
