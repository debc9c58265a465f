// Downloads of the picture, the flow, the histories and the summary.

import { button, byId, element } from "./dom.js";
import { order } from "./link.js";
import { currentView, snapshot } from "./stage.js";
import { on, state } from "./state.js";

const dialog = byId("exports", HTMLDialogElement);

/** @type {(href: string, step: number | undefined, suffix: string) => void} */
function download(href, step, suffix) {
  const stem = state.case.name?.replace(/^.*\/|\.toml$/gi, "");
  element("a", { href, download: `${stem}-${step}-${suffix}` }).click();
}

/** @type {(contents: Blob | null, suffix: string) => void} */
export function downloadBlob(contents, suffix) {
  if (!contents) return;
  const address = URL.createObjectURL(contents);
  download(address, state.frame?.header.step, suffix);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** Each heading starts with a word of ours, so no spreadsheet takes a name for a formula. */
function historyCsv() {
  const headings = (state.case.run.columns ?? []).map(
    ({ group, name, quantity }) =>
      `"${[group, name, quantity].filter(Boolean).join(".").replaceAll('"', '""')}"`,
  );
  const rows = state.history.map((row) =>
    [...row].map((value) => (Number.isNaN(value) ? "" : value)),
  );
  return new Blob([["time", ...headings], ...rows].map((row) => `${row.join(",")}\n`));
}

/** @type {(format: string) => () => void} */
const fromProgram = (format) => () => order({ do: "export", format, ...currentView() });

/** @type {[string, () => void][]} */
const OF_THE_PAGE = [
  ["Picture, PNG", async () => downloadBlob(await snapshot(), "view.png")],
  ["Charted histories, CSV", () => downloadBlob(historyCsv(), "history.csv")],
];

/** @type {[string, () => void][]} */
const OF_THE_PROGRAM = [
  ["Flow, CSV", fromProgram("csv")],
  ["Flow, VTK", fromProgram("vtk")],
  ["Summary, JSON", fromProgram("summary")],
];

export function showExports() {
  const offered = [...OF_THE_PAGE, ...(state.mode === "live" ? [] : OF_THE_PROGRAM)];
  const buttons = offered.map(([label, start]) =>
    button(label, () => {
      dialog.close();
      start();
    }),
  );
  byId("export-buttons").replaceChildren(...buttons);
  dialog.showModal();
}

on("download", ({ url, step }) => download(url, step, url.split("/").at(-1)));
