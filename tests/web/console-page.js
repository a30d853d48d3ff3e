// What an operator does with the console. Importing this gives a file of tests its Chromium.
import { after, before } from "node:test";

import { launch, openPage, shows } from "./browser.js";

export const HOUR_MS = 3_600_000;

export let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

export const visit = (page, title) => page.getByRole("link", { name: title }).click();
export const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => buttonNamed(page, name).click();
export const fieldNamed = (page, label) =>
  page.getByLabel(label, { exact: true }).filter({ visible: true });
export const type = (page, label, text) => fieldNamed(page, label).fill(text);
export const answer = (page, name) => press(page.getByRole("dialog"), name);
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const gameMs = async (server) => Number((await server.admin("GetStatus")).time.game_ms);

/** Waits for a toast, and dismisses it so that it covers nothing. */
export async function reports(page, text) {
  await shows(page.locator("#toast"), text);
  await press(page, "Dismiss the message");
}

export async function signIn(t, server, title, options) {
  const { link } = await server.admin("CreateConsoleLink", { author: "mira" });
  const page = await openPage(t, browser, link, options);
  await visit(page, title);
  return page;
}
