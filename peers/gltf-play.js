// Checks the glTF or GLB file on standard input with gltf-validator, plays its
// first animation in three.js, and prints what both found as JSON.
// Usage: node gltf-play.js SECONDS... < FILE
import { buffer } from "node:stream/consumers";
import validator from "gltf-validator";
import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/**
 * @typedef {object} Pose A node at one time, in glTF's axes and units.
 * @property {number[]} translation
 * @property {number[]} rotation
 * @property {number[]} scale
 * @property {number[]} weights
 * @property {number[]} worldPosition
 * @property {number[]} worldRotation
 */

/**
 * @param {import("three").Object3D & {morphTargetInfluences?: number[]}} node
 * @returns {Pose}
 */
function pose(node) {
  return {
    translation: node.position.toArray(),
    rotation: node.quaternion.toArray(),
    scale: node.scale.toArray(),
    weights: [...(node.morphTargetInfluences ?? [])],
    worldPosition: node.getWorldPosition(new Vector3()).toArray(),
    worldRotation: node.getWorldQuaternion(new Quaternion()).toArray(),
  };
}

// three.js reports the loading of a data URI with an event that only browsers have.
Object.assign(globalThis, { ProgressEvent: Event });

const bytes = new Uint8Array(await buffer(process.stdin));
/** @type {{issues: {messages: {severity: number, code: string, pointer?: string, message: string}[]}}} */
const report = await validator.validateBytes(bytes);
/** @param {number} severity */
const messages = (severity) =>
  report.issues.messages.filter((m) => m.severity === severity).map((m) => `${m.code} ${m.pointer}: ${m.message}`);

const gltf = await new GLTFLoader().parseAsync(bytes.buffer, "");
/** @type {import("three").Object3D[]} */
const nodes = await gltf.parser.getDependencies("node");
const mixer = new AnimationMixer(gltf.scene);
const [clip] = gltf.animations;
const action = clip && mixer.clipAction(clip).setLoop(LoopOnce, 1);

/** @type {Pose[][]} By time, then by node. */
const poses = process.argv.slice(2).map((seconds) => {
  if (action) {
    action.clampWhenFinished = true;
    action.reset().play();
    mixer.setTime(Number(seconds));
  }
  return nodes.map(pose);
});

console.log(JSON.stringify({ errors: messages(0), warnings: messages(1), seconds: clip?.duration ?? 0, poses }));
