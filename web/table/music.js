// The music, for a table screen that plays the box's sound. A café's piece is long, so it is streamed.

const DUCKED = 0.25;
const FALL_SECONDS = 0.03;
const RISE_SECONDS = 0.5;
// As on the box: by then the players have gone home.
const LONGEST_SCENE_MS = 20 * 60 * 1000;

/** @param {AudioContext} audio @param {AudioNode} output */
export function jukebox(audio, output) {
  const player = Object.assign(new Audio(), { loop: true });
  const [level, duck] = [audio.createGain(), audio.createGain()];
  audio.createMediaElementSource(player).connect(level).connect(duck).connect(output);
  /** @type {string | null} */
  let playing = null;
  let since = 0;
  const isOver = () => !playing || performance.now() - since > LONGEST_SCENE_MS;
  player.ontimeupdate = () => isOver() && player.pause();
  return {
    /** @param {string | null} scene @param {number} percent */
    play(scene, percent) {
      level.gain.value = (percent / 100) ** 2;
      if (scene && scene !== playing) {
        player.src = `/api/music/${scene}.wav`;
        since = performance.now();
      }
      playing = scene;
      if (isOver()) player.pause();
      else if (player.paused) player.play().catch(() => {}); // until a tap lets it
    },
    /** Times on the audio's clock. @param {number} from @param {number} until */
    duckFor(from, until) {
      duck.gain.cancelScheduledValues(from);
      duck.gain.setTargetAtTime(DUCKED, from, FALL_SECONDS);
      duck.gain.setTargetAtTime(1, until, RISE_SECONDS);
    },
  };
}
