// Plays the narrator and the music through this screen, for a box with no speaker.

import { jukebox } from "./music.js";

const MOST_MISSED = 4;
/** @type {AudioContext | null} */
let audio = null;
/** @type {GainNode} */
let gain;
/** @type {ReturnType<typeof jukebox>} */
let music;
/** @type {View | undefined} */
let view;
/** @type {Promise<AudioBufferSourceNode | null> | null} */
let ambience = null;
/** @type {AudioBufferSourceNode[]} */
let playing = [];
let queue = Promise.resolve();
let freeAt = 0;
let cuts = 0;

/** A browser may hold the sound back until a tap, so `tell` hears whether it is really on.
 * @param {(on: boolean) => void} tell */
export function toggleSound(tell) {
  if (audio && audio.state !== "running") {
    audio.resume();
  } else if (audio) {
    music.play(null, 0);
    audio.close();
    audio = ambience = null;
  } else {
    audio = new AudioContext();
    audio.onstatechange = () => tell(audio?.state === "running");
    gain = audio.createGain();
    gain.connect(audio.destination);
    music = jukebox(audio, gain);
  }
  cut();
  if (view) narrate(view);
  // live.js keeps such a page connected while its tab is hidden.
  document.body.dataset.narrating = audio ? "on" : "";
  // A change of language reloads the page, which must not silence it.
  history.replaceState(null, "", audio ? "#sound" : "#");
}

/** @param {View} fresh */
export function narrate(fresh) {
  const { speech, eyes_closed, settings } = fresh.public;
  const last = view?.boot === fresh.boot ? view.public.speech.id : speech.id - 1;
  view = fresh;
  if (!audio) return;
  gain.gain.value = settings.volume / 100;
  if (speech.id > last && speech.cut) cut();
  // Polling may have skipped a line or two.
  const first = Math.max(last + 1, speech.id - (speech.cut ? 0 : MOST_MISSED));
  for (let id = first; id <= speech.id; id += 1) say(id);
  murmur(eyes_closed);
  music.play(fresh.public.music, settings.music);
}

/** @param {string} path */
async function load(path) {
  const context = audio;
  if (!context) return null;
  try {
    const buffer = await context.decodeAudioData(await (await fetch(path)).arrayBuffer());
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(gain);
    return source;
  } catch {
    return null; // The subtitles still tell it.
  }
}

function cut() {
  cuts += 1;
  for (const source of playing) source.stop();
  playing = [];
  freeAt = 0;
  queue = Promise.resolve();
}

/** @param {number} id */
function say(id) {
  const since = cuts;
  const loading = load(`/api/speech/${id}.wav`);
  queue = queue.then(() => loading).then((source) => {
    if (!source?.buffer || audio?.state !== "running" || since !== cuts) return;
    const start = Math.max(freeAt, audio.currentTime);
    freeAt = start + source.buffer.duration;
    source.onended = () => (playing = playing.filter((other) => other !== source));
    music.duckFor(start, freeAt);
    source.start(start);
    playing.push(source);
  });
}

/** @param {boolean} on */
function murmur(on) {
  if (on) {
    ambience ??= load("/api/ambience.wav").then((source) => {
      if (source) Object.assign(source, { loop: true }).start();
      return source;
    });
  } else {
    ambience?.then((source) => source?.stop());
    ambience = null;
  }
}
