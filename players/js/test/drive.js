// Runs the commands on standard input for the Go tests, and prints lines of JSON. c/test/drive.c lists them.
import { readFileSync } from 'node:fs';
import { clipSeconds, Evaluator, EventHistory, load, Playback, quaternionOf } from 'cueline-player';

/** @import {Cursor, Sequence, Step} from 'cueline-player' */

/** @param {unknown} value */
const print = (value) => console.log(JSON.stringify(value));

/** @type {(sequence: Sequence, args: string[]) => void} */
function results(sequence, args) {
  const [frame, x, y, z, pitch, yaw, roll] = args.map(Number);
  const origin = args.length > 1 ? { location: { x, y, z }, rotation: quaternionOf({ pitch, yaw, roll }) } : undefined;
  const all = new Evaluator(sequence).evaluate(frame, origin);
  print({ ...all, clips: all.clips.map((clip) => ({ ...clip, secondsOfTwo: clipSeconds(clip, 2) })) });
}

/** @type {(cursor: Cursor) => Step} */
const stay = (cursor) => ({ cursor, issues: [], events: [] });

/** @type {(sequence: Sequence, args: string[]) => void} */
function play(sequence, args) {
  /** @param {string} flag */
  const number = (flag) => args.includes(flag) ? Number(args[args.indexOf(flag) + 1]) : undefined;
  const playback = new Playback(sequence, {
    loop: args.includes('--loop'), reverse: args.includes('--reverse'), clampScrubs: !args.includes('--no-clamp'),
    rate: number('--rate'), startFrame: number('--start'), endFrame: number('--end'),
  });
  const history = new EventHistory();
  let cursor = playback.newCursor(), saved = '';
  /** @type {Record<string, (amount: number) => Step>} */
  const steps = {
    play: () => playback.play(cursor),
    reverse: () => playback.play(cursor, 'Reverse'),
    pause: () => playback.pause(cursor),
    scrub: (frame) => playback.scrub(cursor, frame),
    rate: (rate) => playback.setRate(cursor, rate),
    tick: (seconds) => playback.tick(cursor, seconds),
    skip: () => playback.skip(cursor),
    release: () => playback.release(cursor),
    save: () => stay(JSON.parse(saved = JSON.stringify(cursor))),
    restore: () => stay(JSON.parse(saved)),
  };
  for (const step of args.filter((word) => /^[a-z]/.test(word))) {
    const [verb, amount] = step.split('='), got = steps[verb](Number(amount));
    cursor = got.cursor;
    const events = [...got.events].map((event) =>
      ({ ...event, parameters: Object.keys(event.parameters).length ? event.parameters : undefined, bNew: history.isNew(event) }));
    print({ step, ...cursor, issues: got.issues, events });
  }
}

/** @type {Map<string, Sequence>} */
const loaded = new Map();
/** @type {(path: string) => Sequence} */
const open = (path) => /** @type {Sequence} */ (loaded.get(path) ?? loaded.set(path, load(readFileSync(path))).get(path));

/** @type {Record<string, (path: string, args: string[]) => void>} */
const commands = {
  sample: (path, [trackId, frame]) => print({ value: open(path).sample(trackId, Number(frame)) }),
  results: (path, args) => results(open(path), args),
  play: (path, args) => play(open(path), args),
  manifest: (path) => print(open(path).manifest),
  refuse(path) {
    try {
      print(open(path).id);
    } catch (error) {
      print({ error: String(error) });
    }
  },
};

for (const line of readFileSync(0, 'utf8').trim().split('\n')) {
  const [command, path, ...args] = line.split(' ');
  commands[command](path, args);
}
