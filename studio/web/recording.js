// A video of the stage, which the browser encodes. It rests while the picture does, so the waits
// for a slow solver are left out.

import { element } from "./dom.js";
import { downloadBlob } from "./exports.js";
import { copyStage } from "./stage.js";
import { emit, notify, on } from "./state.js";

/** The longest that one picture is held. */
const HOLD_MS = 100;
const BITS_A_SECOND = 12e6;
const MAX_BYTES = 512 << 20;
/** Slides take the first, which not every browser can write. */
const FORMATS = ["video/mp4;codecs=avc1", "video/webm"];

/** @type {{recorder: MediaRecorder, sheet: HTMLCanvasElement} | undefined} */
let take;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let rest;

export const isRecording = () => take !== undefined;

function addPicture() {
  if (!take) return;
  const { recorder, sheet } = take;
  if (recorder.state === "paused") recorder.resume();
  copyStage(sheet);
  clearTimeout(rest);
  rest = setTimeout(() => recorder.state === "recording" && recorder.pause(), HOLD_MS);
}

/** @param {HTMLCanvasElement} stage */
function start({ width, height }) {
  // H.264 takes even sizes alone.
  const sheet = element("canvas", { width: width & ~1, height: height & ~1 });
  sheet.getContext("2d");
  const mimeType = FORMATS.find((format) => MediaRecorder.isTypeSupported(format));
  const options = { mimeType, videoBitsPerSecond: BITS_A_SECOND };
  const recorder = new MediaRecorder(sheet.captureStream(), options);
  /** @type {Blob[]} */
  const pieces = [];
  recorder.ondataavailable = ({ data }) => {
    pieces.push(data);
    if (recorder.state === "inactive" || new Blob(pieces).size < MAX_BYTES) return;
    notify("The video has reached 512 MiB, so it ends here.");
    recorder.stop();
  };
  recorder.onstop = () => {
    const video = new Blob(pieces);
    if (video.size > 0) downloadBlob(video, mimeType === FORMATS[0] ? "view.mp4" : "view.webm");
    else notify("Nothing was recorded. Play the run, or move the view, while it records.");
    take = undefined;
    emit("redraw");
  };
  recorder.start(1000);
  take = { recorder, sheet };
  emit("redraw");
}

export function toggleRecording() {
  if (take) take.recorder.stop();
  else start(/** @type {HTMLCanvasElement} */ (document.getElementById("surface")));
}

on("drawn", addPicture);
