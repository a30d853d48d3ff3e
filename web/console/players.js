// Everyone who has joined, and what an operator can do about them.
import { allPages } from "../lib/api.js";
import { html, update } from "../lib/dom.js";
import { coordinates, countOf, DAY_MS } from "../lib/format.js";
import { form, rowButton, withSaveWarning } from "./actions.js";
import { confirmed } from "./confirm.js";
import { checkbox, field, numberField } from "./fields.js";
import { badge, card, note, realTime, row, stack, table, wideCard, withDetail } from "./layout.js";
import { ask, change } from "./session.js";

const MOST_LISTED = 50;
/** A world may have 100,000 players, so a list of several pages is fetched less often. */
const REST_FOR_EACH_PAGE_MS = 3000;

const reasonField = () => field("Reason, which the player sees", { maxlength: 280 });

/** @param {string} name */
async function kick(name) {
  const reason = reasonField();
  if (!(await confirmed(`Kick ${name}?`, "Kick", "They may join again.", reason.element))) return;
  return withSaveWarning(
    `Kicked ${name}.`,
    await change("KickPlayer", { name, reason: reason.text() }),
  );
}

/** @param {string} name */
async function ban(name) {
  const reason = reasonField();
  const effect = "The ban applies to the name and to its named invitation, until you lift it.";
  if (!(await confirmed(`Ban ${name}?`, "Ban", effect, reason.element))) return;
  return withSaveWarning(
    `Banned ${name}.`,
    await change("BanPlayer", { name, reason: reason.text() }),
  );
}

/** @param {string} name */
async function unban(name) {
  return withSaveWarning(
    `Lifted the ban on ${name}.`,
    await change("BanPlayer", { name, lift: true }),
  );
}

/** @param {string} name */
async function reset(name) {
  const wipe = checkbox("Also reset their position, needs and pack");
  const effect = "Their token is forgotten, so the next client to join with the name claims it.";
  if (!(await confirmed(`Reset ${name}?`, "Reset", effect, wipe.element))) return;
  return withSaveWarning(
    `Reset ${name}.`,
    await change("ResetPlayer", { name, wipe: wipe.input.checked }),
  );
}

/** @param {{name: string} | {away_for_ms: string}} which */
async function remove(which) {
  const { names, matching_count, kept_count } = await change("DeletePlayers", {
    ...which,
    dry_run: true,
  });
  const kept =
    kept_count > 0 && `Kept, for a ban or a settlement: ${countOf(kept_count, "player")}.`;
  if (names.length === 0) return `Nobody would be deleted. ${kept || ""}`;
  const isConfirmed = await confirmed(
    `Delete ${countOf(names.length, "player")}?`,
    "Delete",
    html("b", {}, names.join(", ")),
    "They lose all that they carry, their names are freed, and anyone may harvest their crops.",
    matching_count > names.length && `${matching_count} match in all. Do this again for the rest.`,
    kept,
  );
  if (!isConfirmed) return;
  const reply = await change("DeletePlayers", which);
  return withSaveWarning(`Deleted ${countOf(reply.names.length, "player")}.`, reply);
}

/** @param {Api.Player} player */
function standing({ banned, online, claimed, ban_reason, last_seen_utc_ms }) {
  if (banned) return withDetail(badge("Banned", "bad"), ban_reason);
  if (online) return withDetail(badge("Online", "good"), "");
  const seen = last_seen_utc_ms !== "0" && `Last seen ${realTime(last_seen_utc_ms)}`;
  return withDetail(badge(claimed ? "Away" : "Unclaimed"), seen);
}

/** @returns {import("./layout.js").View} */
export function playersView() {
  /** @type {Api.Player[]} */
  let players = [];
  let dueAt = 0;
  const list = stack();
  const search = field("Find a player", { type: "search" });
  search.input.addEventListener("input", show);

  /** @type {(action: import("./actions.js").Action) => import("./actions.js").Action} */
  const thenRefetch = (action) => () => action().finally(() => (dueAt = 0));

  /** @param {Api.Player} player */
  function playerRow(player) {
    const { name, online, banned, invitation, zone_id, position } = player;
    /** @type {(label: string, action: typeof kick, isRisky?: boolean) => Element} */
    const offer = (label, action, isRisky) =>
      rowButton(
        label,
        name,
        thenRefetch(() => action(name)),
        isRisky,
      );
    return [
      withDetail(html("b", {}, name), invitation && `Invitation: ${invitation}`),
      standing(player),
      withDetail(zone_id, coordinates(position)),
      row(
        online && offer("Kick", kick),
        banned ? offer("Unban", unban) : offer("Ban", ban),
        offer("Reset", reset),
        !banned && offer("Delete", () => remove({ name }), true),
      ),
    ];
  }

  function show() {
    const wanted = search.text()?.toLowerCase() ?? "";
    const found = players.filter(({ name }) => name.toLowerCase().includes(wanted));
    const listed = found.slice(0, MOST_LISTED);
    update(list, [listed, found.length, wanted], () => [
      table(
        ["Name", "Status", "Where", ""],
        listed.map(playerRow),
        wanted ? "Nobody has that name." : "Nobody has joined yet.",
      ),
      found.length > listed.length &&
        note(`And ${found.length - listed.length} more. Search to find them.`),
    ]);
  }

  const days = numberField("Away for, in real days", { required: true, min: 0, value: 90 });
  const prune = form(
    "Preview the deletion",
    [days],
    thenRefetch(() => remove({ away_for_ms: String(Math.round((days.number() ?? 0) * DAY_MS)) })),
  );
  return {
    element: html(
      "div",
      { class: "view" },
      wideCard("Players", search.element, list),
      card("Delete players who have left", prune),
    ),
    async refresh() {
      if (performance.now() < dueAt) return;
      const pages = await allPages((page_token) => ask("ListPlayers", { page_token }));
      dueAt = performance.now() + (pages.length - 1) * REST_FOR_EACH_PAGE_MS;
      players = pages
        .flatMap((page) => page.players)
        .sort((a, b) => Number(b.online) - Number(a.online));
      show();
    },
  };
}
