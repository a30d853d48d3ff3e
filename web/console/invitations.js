// Invitations to a world that is served over TLS.
import { button, html, update } from "../lib/dom.js";
import { countOf } from "../lib/format.js";
import { actionButton, form, rowButton, singleClick, withSaveWarning } from "./actions.js";
import { isolated, typed } from "./bidi.js";
import { confirm, confirmPreview } from "./confirm.js";
import { copyable } from "./copyable.js";
import { checkbox, field, kept } from "./fields.js";
import { card, keyed, note, row, stack, table } from "./layout.js";
import { ask, author } from "./session.js";

/** Each invitation that has been fetched has a card of its own, since a named one is shown once. */
function fetchedInvitations() {
  const element = stack();
  /** @type {Map<string, HTMLElement>} The shared invitation has the empty name. */
  const cards = new Map();

  /** @param {string} name */
  function hide(name) {
    cards.get(name)?.remove();
    cards.delete(name);
  }

  /** @param {Api.InviteResponse} reply */
  function show({ name, invitation, game_page, sky_page }) {
    const shown = card(
      name ? `Invitation for ${isolated(name)}` : "Shared invitation",
      note(
        name
          ? "Copy it now. The server keeps only its hash, so it cannot be shown again."
          : "Anyone who has this can join.",
      ),
      copyable("Invitation", invitation),
      game_page && copyable("Link to the game", game_page),
      sky_page && copyable("Link to the sky page", sky_page),
      row(singleClick(button("Hide", () => hide(name)))),
    );
    hide(name);
    cards.set(name, shown);
    element.prepend(shown);
    shown.scrollIntoView({ block: "nearest" });
  }
  return { element, show, hide };
}

/** @returns {import("./layout.js").View} */
export function invitationsView() {
  const name = field("Name", { maxlength: 32 }, "Leave it empty for the shared invitation");
  const address = kept(
    field("Address", { placeholder: "play.example.org" }, "Where players reach the server"),
  );
  const unpinned = kept(
    checkbox("Leave out the fingerprint, since an authority renews the certificate"),
  );
  const list = stack();
  const fetched = fetchedInvitations();
  const listAll = async () => (await ask("ListInvitations", { author: author() })).invitations;

  /** @param {Api.Some<Api.InviteRequest>} request */
  async function invite(request) {
    const reply = await ask("Invite", {
      ...request,
      author: author(),
      address: address.text(),
      unpinned: unpinned.input.checked,
    });
    fetched.show(reply);
    const which = reply.name ? `invitation for ${isolated(reply.name)}` : "shared invitation";
    return withSaveWarning(`The ${which} is ready.`, reply);
  }

  const renew = () =>
    confirm({
      title: "Renew the shared invitation?",
      verb: "Renew",
      details: [
        "Every copy of the shared invitation stops working, and those who only watch with it are cut off. Players who are connected stay until you kick them.",
        "Named invitations are not affected.",
      ],
      act: () => invite({ renew: true }),
    });

  /** @param {string} name */
  const revoke = (name) =>
    confirmPreview(async () => {
      const found = (await listAll()).find((each) => each.name === name);
      if (!found) return `The invitation of ${isolated(name)} is already revoked.`;
      return {
        title: `Revoke the invitation of ${isolated(name)}?`,
        verb: "Revoke",
        details: [
          `It stops working, and every stream that was opened with it is closed. It has ${countOf(found.streams, "open stream")}.`,
        ],
        async act() {
          const reply = await ask("RevokeInvitation", { author: author(), name, id: found.id });
          fetched.hide(name);
          const closed = countOf(reply.invitation.streams, "stream");
          return withSaveWarning(`Revoked, and closed ${closed}.`, reply);
        },
      };
    });

  /** @param {Api.Invitation} invitation */
  const rowOf = ({ name, streams }) =>
    keyed(name, [
      typed(name),
      String(streams),
      row(rowButton("Revoke", name, () => revoke(name), true)),
    ]);

  return {
    element: html(
      "div",
      { class: "view" },
      stack(
        card(
          "Invite someone",
          form("Get an invitation", [name, address, unpinned], () => invite({ name: name.text() })),
        ),
        fetched.element,
      ),
      stack(
        card("Named invitations", list),
        card(
          "Renew the shared invitation",
          note("If it has leaked, make a new one."),
          row(actionButton("Renew…", renew, { class: "risky" })),
        ),
      ),
    ),
    async refresh() {
      const invitations = await listAll();
      update(list, invitations, () => [
        table(["Name", "Open streams", ""], invitations.map(rowOf), "There are none."),
      ]);
    },
  };
}
