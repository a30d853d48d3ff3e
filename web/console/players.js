// Everyone who has joined, and what an operator can do about them.
import { allPages } from "../lib/api.js";
import { html, update } from "../lib/dom.js";
import { coordinates, DAY_MS } from "../lib/format.js";
import { actionEvents, form, rowButton } from "./actions.js";
import { isolated, typed } from "./bidi.js";
import { choice, field, kept, numberField } from "./fields.js";
import { nameOfZone } from "./known.js";
import {
  badge,
  card,
  keyed,
  pageOf,
  pager,
  row,
  stack,
  table,
  wideCard,
  withDetail,
} from "./layout.js";
import { ban, kick, remove, reset, unban } from "./moderation.js";
import { ask } from "./session.js";
import { realTime } from "./times.js";

const PAGE_SIZE = 50;
const MOST_DAYS_AWAY = 100_000;
/** Finding those online means reading everyone, and a world may have 100,000 players. */
const REST_FOR_EACH_PAGE_MS = 3000;

/** @type {Record<string, {label: string, ifNone: string}>} */
const GROUPS = {
  all: { label: "Everyone", ifNone: "Nobody has joined yet." },
  online: { label: "Those online", ifNone: "Nobody is online." },
  banned: { label: "Those banned", ifNone: "Nobody is banned." },
};

/** @param {Api.Player} player */
function standing({ banned, banned_with, online, claimed, ban_reason, last_seen_utc_ms }) {
  if (banned_with)
    return withDetail(badge("Banned", "bad"), `Shares the invitation of ${isolated(banned_with)}`);
  if (banned) return withDetail(badge("Banned", "bad"), typed(ban_reason));
  if (online) return withDetail(badge("Online", "good"), "");
  const seen = last_seen_utc_ms !== "0" && `Last seen ${realTime(last_seen_utc_ms)}`;
  return withDetail(badge(claimed ? "Away" : "Unclaimed"), seen);
}

/** @param {Api.Player} player */
function playerRow(player) {
  const { name, online, banned, invitation, zone_id, position } = player;
  return keyed(name, [
    withDetail(html("b", {}, typed(name)), invitation && `Invitation: ${isolated(invitation)}`),
    standing(player),
    withDetail(typed(nameOfZone(zone_id)), coordinates(position)),
    row(
      online && rowButton("Kick", name, () => kick(name)),
      banned && rowButton("Unban", name, () => unban(name)),
      !banned && rowButton("Ban", name, () => ban(name)),
      rowButton("Reset", name, () => reset(name)),
      !banned && rowButton("Delete", name, () => remove({ name }), true),
    ),
  ]);
}

function pruneForm() {
  const days = kept(
    numberField("Away for, in real days", {
      required: true,
      min: 0,
      max: MOST_DAYS_AWAY,
      value: 90,
    }),
  );
  return form("Preview the deletion", [days], () =>
    remove({ away_for_ms: String(Math.round((days.number() ?? 0) * DAY_MS)) }),
  );
}

/** @type {(refreshSoon: () => void) => import("./layout.js").View} */
export function playersView(refreshSoon) {
  const list = stack();
  const pages = pager(refreshSoon);
  const search = field("Find a player", { type: "search", maxlength: 32 });
  const group = choice("Show");
  group.offer(Object.entries(GROUPS).map(([id, { label }]) => [id, label]));
  const filters = html("div", { class: "fields" }, search.element, group.element);
  filters.addEventListener("input", pages.rewind);

  let online = { name_contains: "", players: /** @type {Api.Player[]} */ ([]), dueAt: 0 };
  actionEvents.addEventListener("done", () => (online.dueAt = 0));

  /** @param {string} name_contains */
  async function findOnline(name_contains) {
    if (name_contains !== online.name_contains || performance.now() >= online.dueAt) {
      const all = await allPages((page_token) => ask("ListPlayers", { name_contains, page_token }));
      online = {
        name_contains,
        players: all.flatMap(({ players }) => players.filter((player) => player.online)),
        dueAt: performance.now() + (all.length - 1) * REST_FOR_EACH_PAGE_MS,
      };
    }
    return online.players;
  }

  return {
    element: html(
      "div",
      { class: "view players" },
      wideCard("Players", filters, list, pages.element),
      card("Delete players who have left", pruneForm()),
    ),
    async refresh({ world }) {
      const [name_contains, wanted] = [search.text() ?? "", group.select.value];
      const players = await pages.load(async (page_token) => {
        if (wanted === "online")
          return pageOf(await findOnline(name_contains), page_token, PAGE_SIZE);
        const reply = await ask("ListPlayers", {
          page_size: PAGE_SIZE,
          page_token,
          name_contains,
          only_banned: wanted === "banned",
        });
        return [reply.players, reply.next_page_token];
      });
      const ifNone = name_contains ? "None of them has that name." : GROUPS[wanted].ifNone;
      update(list, [players, ifNone, world.revision], () => [
        table(["Name", "Status", "Where", ""], players.map(playerRow), ifNone),
      ]);
    },
  };
}
