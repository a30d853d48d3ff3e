// Signing in to the console, and how a session ends.
import assert from "node:assert/strict";

import { HOUR_MS } from "../../web/lib/format.js";
import { Server } from "../clients/server.js";
import { listen, openPage, OUTAGES, pageTest, REFUSALS, sharedBrowser, shows } from "./browser.js";
import { press, region, signIn, startConsole } from "./console-page.js";
import { startWithSteppedClocks } from "./stepped-clocks.js";

pageTest("a link signs in once, and signing out ends the session", async (t) => {
  const server = await Server.start(t);
  const { link } = server.ctl("console");
  const page = await openPage(t, link);
  await shows(region(page, "Health"), "Healthy");
  assert.equal(page.url(), server.console);
  await page.reload();
  await shows(page.locator("#now"), "Spring 17, year 1, 08:00");

  const second = await openPage(t, link, { expected: [REFUSALS] });
  await shows(second.getByRole("alert"), "has been used");
  assert.ok(await second.locator("#page").isHidden());

  const { token } = JSON.parse(await page.evaluate(() => Object.values(sessionStorage)[0]));
  await server.admin("GetStatus", {}, token);
  await press(page, "Sign out");
  await page.getByText("almanacctl console").waitFor();
  await assert.rejects(server.admin("GetStatus", {}, token), { code: "unauthenticated" });
});

pageTest("a session ends after 12 hours, and a link after five minutes", async (t) => {
  const { server, stepTo } = await startWithSteppedClocks(t);
  const page = await signIn(t, server, "Clock", { expected: [REFUSALS, OUTAGES] });
  const { link } = await server.admin("CreateConsoleLink");

  stepTo(HOUR_MS / 10);
  const late = await openPage(t, link, { expected: [REFUSALS] });
  await shows(late.locator("#gate-error"), "has expired");

  stepTo(11.9 * HOUR_MS);
  await press(page, "Resume");
  await shows(page.locator("#pace"), "Running");

  stepTo(12.1 * HOUR_MS);
  await shows(page.locator("#gate-error"), "Your session has ended");
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  await page.goto((await server.admin("CreateConsoleLink")).link);
  await shows(region(page, "Health"), "Healthy");
});

pageTest(
  "the console says when it is stale, recovers, and asks for a new link after a restart",
  async (t) => {
    const { server, page } = await startConsole(t, "Overview", { expected: [OUTAGES, REFUSALS] });
    const notice = page.locator("#notice");
    await page.context().setOffline(true);
    await shows(notice, "may be out of date");
    await server.admin("SetTime", { to: { text: "summer" } });
    await page.context().setOffline(false);
    await shows(page.locator("#now"), "Summer 1");
    assert.equal(await notice.innerText(), "");

    await server.stop();
    await shows(notice, "may be out of date");
    await server.run();
    await shows(page.locator("#gate-error"), "Your session has ended");
    await page.goto(server.ctl("console").link);
    await shows(page.locator("#now"), "Summer 1");
  },
);

pageTest(
  "a page of another origin can neither call the admin port nor frame the console",
  async (t) => {
    const server = await Server.start(t);
    const other = await listen(t, (_, reply) =>
      reply.writeHead(200, { "content-type": "text/html" }).end(),
    );
    const page = await (await sharedBrowser()).newPage();
    t.after(() => page.close());
    await page.goto(other.url);

    // Even a page that has the token must fail. The players' port shows that the attempt is fair.
    const outcomes = await page.evaluate(
      async ({ admin, players, token }) => {
        const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
        const post = (url, options) =>
          fetch(url, { method: "POST", body: "{}", headers, ...options }).then(
            ({ status }) => status,
            () => "blocked",
          );
        const resume = `${admin}almanac.v1.AdminService/ResumeClock`;
        await post(resume, { mode: "no-cors" });
        return [await post(resume), await post(`${players}almanac.v1.WorldService/GetSky`)];
      },
      { admin: server.console, players: server.skyPage, token: server.token },
    );
    assert.deepEqual(outcomes, ["blocked", 200]);
    assert.ok((await server.admin("GetStatus")).paused);

    const refusal = page.waitForEvent("console", (message) =>
      /frame-ancestors/.test(message.text()),
    );
    await page.setContent(`<iframe src="${server.console}"></iframe>`);
    await refusal;
  },
);
