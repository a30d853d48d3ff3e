// The settlements: a list, one in detail, and founding another.
import { facts, html, update } from "../lib/dom.js";
import { coordinates, enumWords } from "../lib/format.js";
import { form, rowButton } from "./actions.js";
import { confirmed } from "./confirm.js";
import { field, numberField } from "./fields.js";
import { card, pager, row, stack, table, wideCard, withDetail } from "./layout.js";
import { ask, change } from "./session.js";

const PAGE_SIZE = 25;
const CHRONICLE_ENTRIES = 10;
const FINDS = /** @type {const} */ (["mushrooms", "salt", "glass"]);

/** @type {(heading: string, entries: Api.ChronicleEntry[]) => ReturnType<typeof table>} */
const latest = (heading, entries) =>
  table(
    ["Day", heading],
    entries
      .slice(-CHRONICLE_ENTRIES)
      .toReversed()
      .map(({ day, text }) => [day, text]),
  );

/** @param {Api.Settlement} settlement */
function details({
  name,
  stock,
  spirit,
  population,
  beds,
  stream,
  revels_held,
  settlers,
  goals,
  milestones,
  chronicle,
}) {
  const settlerRow = (/** @type {Api.Settler} */ settler) => [
    settler.name,
    html("span", { class: "word" }, enumWords(settler.role, "ROLE")),
    html("span", { class: "word" }, enumWords(settler.activity, "ACTIVITY")),
    withDetail(String(settler.morale), settler.moods.map(({ label }) => label).join(", ")),
  ];
  const finds = FINDS.filter((good) => stock[good]).map((good) => `${stock[good]} ${good}`);
  const goalRows = goals.map(({ text, met, progress, amount }) => [
    text,
    met ? "Met" : `${progress} of ${amount}`,
  ]);
  return card(
    name,
    facts([
      ["Settlers", String(population), `${beds} beds`],
      ["Food", String(stock.food)],
      ["Wood", String(stock.wood), `${stock.fine_wood} fine`],
      ["Stone", String(stock.stone), finds.join(", ")],
      ["Forest spirit", enumWords(spirit.tier, "SPIRIT_TIER"), spirit.cost],
      ["Stream", enumWords(stream, "STREAM_STATE")],
      ["Revels held", String(revels_held)],
    ]),
    table(["Settler", "Role", "Doing", "Morale"], settlers.map(settlerRow)),
    table(["Goal", "Progress"], goalRows),
    latest("Milestone", milestones),
    latest("Chronicle", chronicle),
  );
}

function foundForm() {
  const name = field("Name", { required: true, maxlength: 32 });
  const owner = field("Owner", { placeholder: "nobody" });
  const [x, y] = ["x", "y"].map((axis) => numberField(`Near ${axis}`, { placeholder: "middle" }));
  for (const { input } of [x, y]) {
    input.addEventListener("input", () => {
      x.input.required = y.input.required = Boolean(x.text() ?? y.text());
    });
  }
  return form("Found the settlement", [name, owner, x, y], async () => {
    const effect = "It takes the nearest free glade. A settlement cannot be removed.";
    if (!(await confirmed(`Found ${name.text()}?`, "Found", effect))) return;
    const position = x.text() ? { x: x.number(), y: y.number() } : undefined;
    const { settlement } = await change("FoundSettlement", {
      name: name.text(),
      owner: owner.text(),
      position,
    });
    name.input.value = "";
    return `Founded ${settlement.name} at ${coordinates(settlement.position)}.`;
  });
}

/** @type {(refreshSoon: () => void) => import("./layout.js").View} */
export function settlementsView(refreshSoon) {
  let chosen = "";
  const list = stack();
  const detail = html("div", { class: "stack wide" });
  const pages = pager(refreshSoon);

  /** @param {Api.Settlement} settlement */
  const rowOf = ({ name, owner, zone_id, position, population, morale }) => [
    withDetail(html("b", {}, name), owner && `Owned by ${owner}`),
    withDetail(zone_id, coordinates(position)),
    String(population),
    String(morale),
    row(
      rowButton("Show", name, async () => {
        chosen = name;
        await showChosen();
        detail.scrollIntoView({ block: "nearest" });
      }),
    ),
  ];

  async function showChosen() {
    const { settlement } = await ask("GetSettlement", { name: chosen });
    if (settlement.name === chosen) update(detail, settlement, () => [details(settlement)]);
  }

  return {
    element: html(
      "div",
      { class: "view" },
      wideCard("Settlements", list, pages.element),
      detail,
      wideCard("Found a settlement", foundForm()),
    ),
    async refresh() {
      const { settlements, next_page_token } = await ask("ListSettlements", {
        page_size: PAGE_SIZE,
        page_token: pages.token(),
      });
      pages.offer(next_page_token);
      update(list, settlements, () => [
        table(
          ["Name", "Where", "Settlers", "Morale", ""],
          settlements.map(rowOf),
          "There are none yet.",
        ),
      ]);
      if (chosen) await showChosen();
    },
  };
}
