// The connection to the program, which holds the case and the run.

import { Frame } from "./frame.js";
import { emit, notify, state } from "./state.js";

export const MAX_MESSAGE_BYTES = 8 << 20;
const MAX_UPLOAD_BYTES = 512 << 20;
const RETRY_MS = 500;
/** The program answers each of these with the case, or refuses it. */
const CHANGES_THE_CASE = ["edit", "write", "undo", "redo", "open", "example", "create", "place"];

/** @type {WebSocket | undefined} */
let socket;
/** @type {(() => Command | undefined)[]} */
let waiting = [];
/** The verb whose answer holds up the orders that wait. Joining is answered with the case too. */
let awaited = "";

export const isLinked = () => socket?.readyState === WebSocket.OPEN;

/**
 * At once, ahead of any orders that wait.
 * @param {Command} command
 * @returns {boolean} whether it went
 */
export function send(command) {
  if (!isLinked()) return false;
  const text = JSON.stringify(command);
  const fits = new TextEncoder().encode(text).length <= MAX_MESSAGE_BYTES;
  if (fits) socket?.send(text);
  else notify("This is over 8 MiB, which is more than the studio takes. Simplify it.");
  return fits;
}

/**
 * No order waits for a new connection, since the program may hold another case by then.
 * @param {string} outcome
 */
function drop(outcome) {
  notify(`Wakeline is out of reach, so ${outcome}. Repeat it once Wakeline is back.`);
  emit("dropped");
}

/**
 * In turn. A function is called once all earlier edits are in, so it builds on them.
 * @param {Command | (() => Command | undefined)} command
 */
export function order(command) {
  if (!isLinked()) return drop("that was not done");
  waiting.push(typeof command === "function" ? command : () => command);
  sendWaiting();
}

/**
 * Hands the program a file, which may be far larger than a message.
 * @param {File} file
 * @returns {Promise<number | undefined>} the number by which orders name it, if it got there
 */
export async function upload(file) {
  if (file.size > MAX_UPLOAD_BYTES) {
    notify(`${file.name} is over 512 MiB. Simplify it, or start a case with "wakeline new".`);
    return undefined;
  }
  if (file.size > MAX_MESSAGE_BYTES) notify(`Reading ${file.name}…`);
  try {
    const answer = await fetch("upload", { method: "PUT", body: file });
    if (answer.ok) return Number(await answer.text());
    notify(await answer.text());
  } catch {
    notify(`${file.name} cannot be read, or Wakeline is out of reach.`);
  }
  return undefined;
}

/** @param {() => Change[]} changesNow */
export function edit(changesNow) {
  order(() => {
    const changes = changesNow();
    return changes.length > 0 ? { do: "edit", changes } : undefined;
  });
}

export const hasEditsUnderway = () => awaited !== "" || waiting.length > 0;

function sendWaiting() {
  while (!awaited && waiting.length > 0) {
    const command = waiting.shift()?.();
    if (command && send(command) && CHANGES_THE_CASE.includes(command.do)) awaited = command.do;
  }
}

/** @param {Case} next */
function receiveCase(next) {
  // A program that has started again counts its documents from the start.
  const isNewDocument =
    next.document !== state.case.document || (awaited === "join" && next.name !== state.case.name);
  if (next.run.number !== state.case.run.number)
    Object.assign(state, { history: [], results: undefined });
  if (isNewDocument || !next.model) state.frame = undefined;
  if (isNewDocument) state.scene = undefined;
  const isNewKind = isNewDocument || (next.model && next.model.solver !== state.model?.solver);
  state.model = next.model ?? (isNewDocument ? undefined : state.model);
  state.case = next;
  if (isNewKind) emit("document");
}

/** @param {ArrayBuffer} bytes */
function receiveFrame(bytes) {
  const frame = new Frame(bytes);
  state.frame = frame;
  state.scene = frame.scene ?? state.scene;
  Object.assign(state.textures, frame.textures);
  state.results = frame.header.results ?? state.results;
  state.history.length = frame.header.history.first;
  const width = 1 + (state.case.run.columns?.length ?? 0);
  for (let start = 0; start < frame.history.length; start += width) {
    state.history.push(frame.history.slice(start, start + width));
  }
  emit("frame");
}

/** @param {any} message */
function receive(message) {
  if (message.type === "hello")
    Object.assign(state, { mode: message.mode, schemas: message.schemas });
  if (message.type === "case") receiveCase(message);
  if (message.type === "case" || message.type === "refusal") {
    awaited = "";
    sendWaiting();
  }
  emit(message.type, message);
}

/** And again whenever the connection is lost. */
export function connect() {
  socket = new WebSocket(new URL("socket", location.href.replace("http", "ws")));
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    awaited = "join";
    emit("link", { isUp: true });
  };
  socket.onmessage = ({ data }) =>
    typeof data === "string" ? receive(JSON.parse(data)) : receiveFrame(data);
  socket.onclose = ({ reason }) => {
    // Typed text is written again.
    const isCutShort = waiting.length > 0 || !["", "join", "write"].includes(awaited);
    [waiting, awaited] = [[], ""];
    if (isCutShort) drop("the last change may be lost");
    emit("link", { isUp: false, reason });
    setTimeout(connect, RETRY_MS);
  };
}
