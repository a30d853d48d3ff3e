// What an operator does with the console.
import { Server } from "../clients/server.js";
import { openPage, shows } from "./browser.js";

export const visit = (page, title) => page.getByRole("link", { name: title }).click();
export const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => buttonNamed(page, name).click();
export const fieldNamed = (page, label) =>
  page.getByLabel(label, { exact: true }).filter({ visible: true });
export const type = (page, label, text) => fieldNamed(page, label).fill(text);
export const answer = (page, name) => press(page.getByRole("dialog"), name);
export const asks = (page, text) => shows(page.getByRole("dialog"), text);
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const gameMs = async (server) => Number((await server.admin("GetStatus")).time.game_ms);

/** Waits for a toast, and dismisses it so that it covers nothing. */
export async function reports(page, text) {
  await shows(page.locator("#toast"), text);
  await press(page, "Dismiss the message");
}

export async function signIn(t, server, title, options) {
  const { link } = await server.admin("CreateConsoleLink", { author: "mira" });
  const page = await openPage(t, link, options);
  await visit(page, title);
  return page;
}

/** Starts a server, and signs in to its console. The other options are the page's. */
export async function startConsole(t, title, { rules, flags, running, ...options } = {}) {
  const server = await Server.start(t, { rules, flags, running });
  return { server, page: await signIn(t, server, title, options) };
}
