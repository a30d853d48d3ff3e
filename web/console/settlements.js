// The settlements: a list, one in detail, and founding, handing over and removing them.
import { allPages, ApiError, hasCode } from "../lib/api.js";
import { button, html, setText, update } from "../lib/dom.js";
import { coordinates } from "../lib/format.js";
import { form } from "./actions.js";
import { isolated, typed } from "./bidi.js";
import { confirm } from "./confirm.js";
import { field, numberField } from "./fields.js";
import { nameOfZone } from "./known.js";
import { keyed, note, pageOf, pager, row, stack, table, wideCard, withDetail } from "./layout.js";
import { ask, change } from "./session.js";
import { chronicleRows, settlementReport } from "./settlement-report.js";

const PAGE_SIZE = 25;
const RECENT_ENTRIES = 200;
const CHRONICLE_PAGE_SIZE = 20;

/**
 * The name as the player spells it. The server takes any owner, so a slip of the finger would give
 * the settlement for good to whoever first joins under that name.
 * @param {string} name
 */
async function playerNamed(name) {
  const folded = (/** @type {string} */ text) => text.normalize("NFKC").toUpperCase().toLowerCase();
  const pages = await allPages((page_token) =>
    ask("ListPlayers", { name_contains: name, page_token }),
  );
  const found = pages
    .flatMap(({ players }) => players)
    .find((each) => folded(each.name) === folded(name));
  if (found) return found.name;
  const message = `No player is called ${name}. An owner must have joined the game.`;
  throw new ApiError({ code: "not_found", message });
}

function foundForm() {
  const name = field("Name", { required: true, maxlength: 32 });
  const owner = field("Owner", { placeholder: "nobody", maxlength: 32 });
  const [x, y] = ["x", "y"].map((axis) => numberField(`Near ${axis}`, { placeholder: "middle" }));
  for (const { input } of [x, y]) {
    input.addEventListener("input", () => {
      x.input.required = y.input.required = Boolean(x.text() ?? y.text());
    });
  }
  return form("Found the settlement", [name, owner, x, y], async () => {
    const ownerName = owner.text();
    const request = {
      name: name.text() ?? "",
      position: x.text() ? { x: x.input.valueAsNumber, y: y.input.valueAsNumber } : undefined,
      owner: ownerName && (await playerNamed(ownerName)),
    };
    const place = request.position ? coordinates(request.position) : "the middle of the map";
    return confirm({
      title: `Found ${isolated(request.name)}?`,
      verb: "Found",
      details: [
        `It takes the free glade nearest to ${place}, and belongs to ${isolated(request.owner ?? "nobody")}.`,
      ],
      async act() {
        const { settlement } = await change("FoundSettlement", request);
        return `Founded ${isolated(settlement.name)} at ${coordinates(settlement.position)}.`;
      },
    });
  });
}

/** @param {() => string} chosen */
function handOverForm(chosen) {
  const heir = field("New owner", { required: true, maxlength: 32 });
  return form("Hand it over", [heir], async () => {
    const request = { name: chosen(), owner: await playerNamed(heir.text() ?? "") };
    return confirm({
      title: `Give ${isolated(request.name)} to ${isolated(request.owner)}?`,
      verb: "Hand over",
      details: ["Its founder stays on as a member, unless they are banned."],
      async act() {
        await change("HandOverSettlement", request);
        return `${isolated(request.name)} now belongs to ${isolated(request.owner)}.`;
      },
    });
  });
}

/** @param {() => string} chosen */
const removalForm = (chosen) =>
  form("Remove it", [], async () => {
    const name = chosen();
    return confirm({
      title: `Remove ${isolated(name)}?`,
      verb: "Remove",
      details: ["Its settlers, buildings and chronicle go for good, and its glade becomes free."],
      async act() {
        await change("RemoveSettlement", { name });
        return `Removed ${isolated(name)}.`;
      },
    });
  });

/** @param {() => void} refreshSoon */
function detailPanel(refreshSoon) {
  let chosen = "";
  let isNewChoice = false;
  const [report, chronicle, extent] = [stack(), stack(), note()];
  const pages = pager(refreshSoon, ["Newer", "Older"]);
  const element = html("div", { class: "stack wide", hidden: true });
  const chronicleCard = wideCard("Chronicle", chronicle, extent, pages.element);
  const changes = wideCard(
    "Hand over or remove",
    handOverForm(() => chosen),
    removalForm(() => chosen),
  );
  element.append(report, chronicleCard, changes);
  return {
    element,
    /** @param {string} name */
    choose(name) {
      [chosen, isNewChoice] = [name, true];
      pages.rewind();
    },
    /** @param {import("../lib/world.js").World} world */
    async refresh({ calendar, revision }) {
      const name = chosen;
      if (!name) return;
      const reply = await ask("GetSettlement", { name }).catch((error) => {
        if (!hasCode(error, "not_found")) throw error;
      });
      if (name !== chosen) return;
      element.hidden = !reply;
      if (!reply) return;
      const { settlement } = reply;
      update(report, [settlement, revision], () => [
        wideCard(name, ...settlementReport(settlement)),
      ]);
      const all = chronicleRows(settlement, calendar);
      const rows = await pages.load(async (token) => pageOf(all, token, CHRONICLE_PAGE_SIZE));
      const first = all.indexOf(rows[0]) + 1;
      update(chronicle, [name, first, all.length, rows.map(({ key }) => key)], () => [
        table(["Date", "What happened"], rows, "Nothing has happened yet."),
      ]);
      const isCut = Number(settlement.chronicle.at(-1)?.number) > RECENT_ENTRIES;
      const cut = isCut ? " Of older entries, the server keeps only the milestones." : "";
      setText(
        extent,
        first ? `Entries ${first} to ${first + rows.length - 1} of ${all.length}.${cut}` : "",
      );
      if (isNewChoice) element.scrollIntoView({ block: "nearest" });
      isNewChoice = false;
    },
  };
}

/** @type {(refreshSoon: () => void) => import("./layout.js").View} */
export function settlementsView(refreshSoon) {
  const list = stack();
  const detail = detailPanel(refreshSoon);
  const pages = pager(refreshSoon);

  /** @param {Api.Settlement} settlement */
  const rowOf = ({ id, name, owner, zone_id, position, population, morale, stock }) =>
    keyed(id, [
      withDetail(html("b", {}, typed(name)), owner && `Owned by ${isolated(owner)}`),
      withDetail(typed(nameOfZone(zone_id)), coordinates(position)),
      String(population),
      String(morale),
      String(stock.food),
      row(button("Show", () => detail.choose(name), { "aria-label": `Show ${name}` })),
    ]);

  return {
    element: html(
      "div",
      { class: "view" },
      wideCard("Settlements", list, pages.element),
      detail.element,
      wideCard("Found a settlement", foundForm()),
    ),
    async refresh({ world }) {
      const settlements = await pages.load(async (page_token) => {
        const reply = await ask("ListSettlements", { page_size: PAGE_SIZE, page_token });
        return [reply.settlements, reply.next_page_token];
      });
      update(list, [settlements, world.revision], () => [
        table(
          ["Name", "Where", "Settlers", "Morale", "Food", ""],
          settlements.map(rowOf),
          "There are none yet.",
        ),
      ]);
      await detail.refresh(world);
    },
  };
}
