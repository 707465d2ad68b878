import { byId, h } from "./dom.js";
import { capital } from "./labels.js";
import { Refusal } from "./link.js";

const MOST = 4;
const SHOWN_MS = 4000;

export function toast(text, tone = "plain") {
  const shelf = byId("toasts");
  const note = h(`.toast.${tone}`, capital(text));
  [...shelf.children].find((other) => other.isEqualNode(note))?.remove();
  shelf.append(note);
  if (shelf.children.length > MOST) shelf.firstChild.remove();
  setTimeout(() => note.remove(), SHOWN_MS);
}

// So no request needs a handler of its own just to say that it failed. A lost connection has its banner.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (event.reason.code !== "lost") toast(event.reason.message, "bad");
});
