// Fills in the HTML example's form and prints what the page shows, so that it can be checked like the
// examples that run in a terminal. It exits with 1 once the page has stopped trying.
//   node page_reader.js FILE ADDRESS INVITATION [TRUSTED_KEY_HASH]
/* global document, MutationObserver */
import { execSync } from "node:child_process";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const [file, address, invitation, trustedKey] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ...(trustedKey ? [`--ignore-certificate-errors-spki-list=${trustedKey}`] : []),
  ],
});
const page = await browser.newPage();

async function stop(status) {
  await browser.close();
  process.exit(status);
}

page.on("pageerror", (error) => {
  console.log(error);
  stop(2);
});
await page.exposeFunction("report", (id, text) => {
  console.log(text);
  if (id === "status" && !text.startsWith("Reconnecting: ")) stop(1);
});
await page.goto(pathToFileURL(file).href);
await page.evaluate(() => {
  for (const element of document.querySelectorAll("#sky, #status")) {
    let shown = "";
    new MutationObserver(() => {
      const text = element.textContent;
      if (text && text !== shown) globalThis.report(element.id, text);
      shown = text;
    }).observe(element, { childList: true });
  }
});
await page.getByLabel("Address").fill(address);
await page.getByLabel("Invitation").fill(invitation);
await page.getByRole("button", { name: "Watch" }).click();
