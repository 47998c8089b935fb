// The twin of c/test/bench.c: the same frames, the same results, and processor time.
import { readFileSync } from 'node:fs';
import { Evaluator, load, quaternionOf } from 'cueline-player';

/** @import {Quaternion, Results, Vector} from 'cueline-player' */

const evaluator = new Evaluator(load(readFileSync(process.argv[2])));
const frames = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const origin = { location: { x: 1000, y: 0, z: 0 }, rotation: quaternionOf({ pitch: 0, yaw: 90, roll: 0 }) };

/** @type {(v: Vector) => number} */
const vector = ({ x, y, z }) => x + y + z;
/** @type {(q: Quaternion) => number} */
const quaternion = ({ x, y, z, w }) => x + y + z + w;

/** @param {Results} results */
function sumOf({ poses, camera, lights, clips, joints, morphs, lines, sounds, fade }) {
  let sum = fade + (camera ? camera.weight + vector(camera.location) + quaternion(camera.rotation) + camera.fieldOfView : 0);
  for (const { location, rotation, scale, visible } of poses) {
    sum += vector(location) + quaternion(rotation) + vector(scale) + Number(visible);
  }
  for (const { color, intensity } of lights) sum += vector(color) + intensity;
  for (const { weight, time } of clips) sum += weight + time;
  for (const { rotation, location, scale } of joints) sum += quaternion(rotation) + vector(location) + vector(scale);
  for (const { weight } of morphs) sum += weight;
  for (const { text } of lines) sum += Number(text !== '');
  for (const { seconds, volume } of sounds) sum += seconds + volume;
  return sum;
}

let best = Infinity, sum = 0;
for (let run = 0; run < 3; run++) {
  const start = process.cpuUsage();
  sum = 0;
  for (const frame of frames) sum += sumOf(evaluator.evaluate(frame, origin));
  const { user, system } = process.cpuUsage(start);
  best = Math.min(best, (user + system) / 1e6);
}
console.log(JSON.stringify({ seconds: best, values: [sum / frames.length] }));
