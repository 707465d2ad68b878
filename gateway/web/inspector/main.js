// The gate. A token comes in the address's fragment, which no server is sent, or is typed, and lasts as long as the tab.

import { byId } from "../shared/dom.js";
import { capital, t } from "../shared/labels.js";
import { Inspector } from "./inspector.js";

const KEY = "reachsim.operator";
const inspector = new Inspector((refusal) => {
  sessionStorage.removeItem(KEY);
  ask(capital(refusal.message));
});

function ask(problem = "") {
  byId("gate").hidden = false;
  byId("gate-problem").textContent = problem;
}

function open(token) {
  byId("gate").hidden = true;
  sessionStorage.setItem(KEY, token);
  inspector.connect(token);
}

function arrive() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? sessionStorage.getItem(KEY);
  history.replaceState(null, "", location.pathname);
  if (token) open(token);
  else ask();
}

byId("gate").onsubmit = (event) => {
  event.preventDefault();
  open(event.target.elements.token.value.trim());
};
document.title = t("gate.title");
addEventListener("hashchange", arrive);
arrive();
