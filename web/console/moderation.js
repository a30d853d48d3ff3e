// Kicking, banning, resetting and deleting players, each after a question.
import { html } from "../lib/dom.js";
import { countOf } from "../lib/format.js";
import { withSaveWarning } from "./actions.js";
import { isolated, nameList } from "./bidi.js";
import { confirmPreview } from "./confirm.js";
import { checkbox, field } from "./fields.js";
import { change } from "./session.js";

const reasonField = () => field("Reason, which the player sees", { maxlength: 280 });

/**
 * What tells the player from an earlier one of the same name, or from before another's decision.
 * @param {Api.Player} player
 */
function standingOf({ banned, banned_with, ban_reason, invitation }) {
  const why = ban_reason && `: ${isolated(ban_reason)}`;
  if (banned_with) return `They are kept out by the ban on ${isolated(banned_with)}${why}.`;
  if (banned) return `They are banned${why}.`;
  return invitation !== "" && `They joined with the invitation ${isolated(invitation)}.`;
}

/** @param {string} name */
export function kick(name) {
  const reason = reasonField();
  return confirmPreview(async () => {
    const { player, precondition } = await change("KickPlayer", { name, dry_run: true });
    return {
      title: `Kick ${isolated(name)}?`,
      verb: "Kick",
      details: [standingOf(player), "They may join again."],
      fields: [reason],
      async act() {
        const reply = await change("KickPlayer", { name, reason: reason.text(), precondition });
        return withSaveWarning(`Kicked ${isolated(name)}.`, reply);
      },
    };
  });
}

/** @param {string} name */
export function ban(name) {
  const reason = reasonField();
  return confirmPreview(async () => {
    const { player, other_names, precondition } = await change("BanPlayer", {
      name,
      dry_run: true,
    });
    return {
      title: `Ban ${isolated(name)}?`,
      verb: "Ban",
      details: [
        player.banned && standingOf(player),
        player.invitation
          ? `Until you lift the ban, it covers every name of the invitation ${isolated(player.invitation)}, old or new.`
          : "Until you lift the ban, it covers this name. They have no named invitation, so they can join under another.",
        other_names.length > 0 && html("b", {}, `It also bans ${nameList(other_names)}.`),
      ],
      fields: [reason],
      async act() {
        const reply = await change("BanPlayer", { name, reason: reason.text(), precondition });
        return withSaveWarning(`Banned ${nameList([name, ...reply.other_names])}.`, reply);
      },
    };
  });
}

/** @param {string} name */
export function unban(name) {
  return confirmPreview(async () => {
    const request = { name, lift: true };
    const preview = await change("BanPlayer", { ...request, dry_run: true });
    const { player, other_names, precondition } = preview;
    if (!player.banned) return `${isolated(name)} is not banned.`;
    return {
      title: `Lift the ban on ${isolated(name)}?`,
      verb: "Unban",
      details: [
        standingOf(player),
        player.banned_with
          ? "That ban stays on their invitation, so they will need another."
          : "They may join again.",
        other_names.length > 0 && `So may ${nameList(other_names)}, of the same invitation.`,
      ],
      async act() {
        const reply = await change("BanPlayer", { ...request, precondition });
        return withSaveWarning(`Lifted the ban on ${isolated(name)}.`, reply);
      },
    };
  });
}

/** @param {string} name */
export function reset(name) {
  const wipe = checkbox("Also reset their position, needs and pack");
  return confirmPreview(async () => {
    const { player, precondition } = await change("ResetPlayer", { name, dry_run: true });
    return {
      title: `Reset ${isolated(name)}?`,
      verb: "Reset",
      details: [
        standingOf(player),
        "Their token is forgotten, so the next client to join with the name claims it.",
      ],
      fields: [wipe],
      async act() {
        const reply = await change("ResetPlayer", { name, wipe: wipe.input.checked, precondition });
        return withSaveWarning(`Reset ${isolated(name)}.`, reply);
      },
    };
  });
}

/** @param {{name: string} | {away_for_ms: string}} which */
export function remove(which) {
  let deleted = 0;

  /**
   * The server deletes a long list in several calls.
   * @param {string} precondition
   * @returns {Promise<import("./actions.js").Outcome>}
   */
  async function removeAll(precondition) {
    const reply = await change("DeletePlayers", { ...which, precondition });
    deleted += reply.names.length;
    if (reply.matching_count > reply.names.length) return removeAll(reply.precondition);
    return withSaveWarning(`Deleted ${countOf(deleted, "player")}.`, reply);
  }

  return confirmPreview(async () => {
    const { names, matching_count, kept_count, precondition } = await change("DeletePlayers", {
      ...which,
      dry_run: true,
    });
    const notes = [
      deleted > 0 && `Already deleted: ${countOf(deleted, "player")}.`,
      kept_count > 0 && `Kept, for a ban or a settlement: ${countOf(kept_count, "player")}.`,
    ];
    if (names.length === 0) return ["Nobody would be deleted.", ...notes].filter(Boolean).join(" ");
    const unlisted = matching_count - names.length;
    return {
      title: `Delete ${countOf(matching_count, "player")}?`,
      verb: "Delete",
      details: [
        "They lose all that they carry, their names are freed, and anyone may harvest their crops.",
        ...notes,
        html(
          "b",
          {},
          nameList(names),
          unlisted > 0 && `, and ${unlisted.toLocaleString("en")} more`,
        ),
      ],
      act: () => removeAll(precondition),
    };
  });
}
