// The address of the server's root, which a proxy may put under any path. A page that is not at the
// root gives the way there in its data-root.
export const root = new URL(document.documentElement.dataset.root ?? "", location.href);

/** @param {string} path From the root, as in "almanac.v1.WorldService/WatchSky". */
export function socketAddress(path) {
  const url = new URL(path, root);
  url.protocol = url.protocol.replace("http", "ws");
  return url;
}
