export { Clock } from "./clock.js";
export { AlmanacError } from "./error.js";
export { Follower } from "./follower.js";
export { load } from "./library.js";
export * from "./types.js";
export { World } from "./world.js";
