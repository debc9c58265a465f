// How far the results can be trusted: each body's verdict, and the warnings. They have a place of
// their own, which no table pushes away, and a badge in the header that counts them.

import { byId, element, setText } from "./dom.js";
import { sentence } from "./notices.js";
import { on, onFrames, state } from "./state.js";

const REFRESH_MS = 500;

/** The doubtful come first. */
function verdicts() {
  let owner = "";
  const all = (state.results?.rows ?? []).flatMap(({ name, verdict, reason }) => {
    owner = name || owner;
    return verdict ? [{ owner, verdict, reason, isGood: verdict === "resolved" }] : [];
  });
  return all.sort((a, b) => Number(a.isGood) - Number(b.isGood));
}

/** @type {(list: Element, items: HTMLElement[]) => void} */
function showItems(list, items) {
  if (list.textContent !== items.map((item) => item.textContent).join(""))
    list.replaceChildren(...items);
}

function showTrust() {
  const judged = state.case.model ? verdicts() : [];
  const warnings = state.case.model ? (state.results?.warnings ?? []) : [];
  /** @type {(isWhole: boolean) => HTMLElement[]} */
  const verdictItems = (isWhole) =>
    judged.map(({ owner, verdict, reason, isGood }) =>
      element(
        "li",
        { className: isGood ? "resolved" : "" },
        element("b", {}, `${owner}: ${verdict}`),
        reason && (isWhole || !isGood) ? `; ${reason}` : "",
      ),
    );
  const warningItems = () => warnings.map((text) => element("li", {}, sentence(text)));
  showItems(byId("verdicts"), verdictItems(false));
  showItems(byId("warnings"), warningItems());
  showItems(byId("all-doubts"), [...verdictItems(true), ...warningItems()]);

  const badge = byId("trust-badge");
  const count = `${warnings.length} warning${warnings.length === 1 ? "" : "s"}`;
  setText(badge, [judged[0]?.verdict, warnings.length > 0 && count].filter(Boolean).join(" · "));
  badge.classList.toggle("resolved", warnings.length === 0 && judged[0]?.isGood === true);
}

export function startTrust() {
  byId("trust-badge").onclick = byId("trust").onclick = () =>
    byId("doubts", HTMLDialogElement).showModal();
  on("case", showTrust);
  onFrames(REFRESH_MS, showTrust);
}
