// Every sound is made here, from sine waves and noise. The notes are all of one pentatonic scale, so none clash.

const MUTED_KEY = "war-muted";
const [C, D, E, G, A] = [523.25, 587.33, 659.25, 783.99, 880];

/** @type {AudioContext | undefined} */
let speaker;
let muted = false;
try {
  muted = localStorage.getItem(MUTED_KEY) === "yes";
} catch {
  // A browser that blocks storage starts with the sound on.
}

/** @type {Record<string, (audio: BaseAudioContext, beat: number) => void>} */
export const SOUNDS = {
  tap: (audio) => tone(audio, { pitch: A, length: 0.05, volume: 0.08 }),
  flip(audio) {
    // No two flips are quite alike, or the ear would tire of them.
    rustle(audio, { pitch: 1700 + 900 * Math.random(), length: 0.09, volume: 0.3 });
    tone(audio, { at: 0.04, pitch: 190 + 40 * Math.random(), fall: 0.6, length: 0.07, volume: 0.14 });
  },
  take(audio) {
    rustle(audio, { pitch: 1200, length: 0.2, volume: 0.12 });
    chime(audio, G / 2, 0, 0.25);
    chime(audio, C, 0.08, 0.35);
  },
  lose(audio) {
    rustle(audio, { pitch: 700, length: 0.25, volume: 0.18 });
    tone(audio, { pitch: E / 2, fall: 0.8, length: 0.22, volume: 0.08 });
  },
  rescue(audio) {
    rustle(audio, { pitch: 1400, length: 0.4, volume: 0.12 });
    for (const [index, pitch] of [C, E, G].entries()) chime(audio, pitch, 0.15 * index, 0.4);
  },
  chant: (audio, beat) => drum(audio, 0, 150 + 22 * beat, 0.2 + 0.04 * beat),
  war(audio) {
    drum(audio, 0, 170, 0.25);
    drum(audio, 0.13, 130, 0.3);
    for (const pitch of [A / 4, E / 2, A / 2]) {
      tone(audio, { at: 0.13, pitch, length: 0.8, volume: 0.1, wave: "triangle" });
    }
  },
  win(audio) {
    for (const [step, pitch] of [G / 2, C, D, E, G].entries()) {
      chime(audio, pitch, step * 0.1, 0.4);
    }
    for (const pitch of [E, G, C * 2]) {
      chime(audio, pitch, 0.6, 1.3);
    }
  },
  bell(audio) {
    chime(audio, G, 0, 0.7);
    chime(audio, C * 2, 0.14, 0.9);
  },
};

/** Enables sound. Call it in every tap or key press: iOS allows it only then, and undoes it when the screen locks. */
export function unlock() {
  if (muted || !window.AudioContext) {
    return;
  }
  speaker ??= new AudioContext();
  if (speaker.state !== "running") {
    speaker.resume().catch(() => {});
  }
}

/**
 * @param {string} name One of `SOUNDS`.
 * @param {number} [beat] Of the chant, from 0 to 4.
 */
export function play(name, beat = 0) {
  // Sounds given to a stopped context would all burst out when it started.
  if (!muted && speaker?.state === "running") {
    SOUNDS[name](speaker, beat);
  }
}

export function isMuted() {
  return muted;
}

/** @param {boolean} on */
export function setMuted(on) {
  muted = on;
  unlock();
  try {
    localStorage.setItem(MUTED_KEY, on ? "yes" : "no");
  } catch {
    // The choice then lasts until the page is closed.
  }
}

/**
 * Times are in seconds from now. The pitch, in hertz, slides to `fall` times itself.
 * @typedef {{at?: number, pitch: number, fall?: number, length: number, volume: number, wave?: OscillatorType}} Note
 */

/** @type {(audio: BaseAudioContext, pitch: number, at: number, length: number) => void} */
function chime(audio, pitch, at, length) {
  tone(audio, { at, pitch, length, volume: 0.13 });
  tone(audio, { at, pitch: pitch * 3, length: length / 3, volume: 0.025 });
}

/** A phone's speaker has no bass, so the triangle's overtones and the slap carry the drum.
 * @type {(audio: BaseAudioContext, at: number, pitch: number, volume: number) => void} */
function drum(audio, at, pitch, volume) {
  tone(audio, { at, pitch, fall: 0.45, length: 0.35, volume, wave: "triangle" });
  rustle(audio, { at, pitch: pitch * 4, length: 0.1, volume });
}

/** @type {(audio: BaseAudioContext, note: Note) => void} */
function tone(audio, note) {
  const { at = 0, pitch, fall = 1, length, wave = "sine" } = note;
  const source = new OscillatorNode(audio, { type: wave, frequency: pitch });
  source.frequency.setValueAtTime(pitch, audio.currentTime + at);
  source.frequency.exponentialRampToValueAtTime(pitch * fall, audio.currentTime + at + length);
  strike(source, source, note);
}

/** @type {(audio: BaseAudioContext, note: Note) => void} */
function rustle(audio, note) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * note.length), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  strike(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: note.pitch })), note);
}

/** Plays a source, fading it in just enough to avoid a click, and then out.
 * @type {(source: AudioScheduledSourceNode, output: AudioNode, note: Note) => void} */
function strike(source, output, { at = 0, length, volume }) {
  const audio = source.context;
  const start = audio.currentTime + at;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}
