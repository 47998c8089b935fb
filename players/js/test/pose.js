// Plays an export with three.js for the Go tests, and prints world poses in Cueline's space, and morph weights.
// Input: {export, models: {name: path}, bindings: {bindingId: model's name}, asked: [{bindingId, node, seconds}]}.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Group, LoadingManager, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { load } from 'cueline-player';
import { findNode, Stage } from 'cueline-player/three';

Object.assign(globalThis, { self: globalThis, ProgressEvent: Event }); // the loader expects a browser

/** @param {string} path */
function loadModel(path) {
  const manager = new LoadingManager().setURLModifier((url) =>
    url.startsWith('data:') ? url : `data:;base64,${readFileSync(join(dirname(path), url)).toString('base64')}`);
  // Node has no image decoder, and a pose needs no texture.
  const loader = new GLTFLoader(manager).register(() => Object({ name: 'no_textures', loadTexture: async () => null }));
  if (path.startsWith('data:')) return loader.loadAsync(path);
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
}

const input = JSON.parse(readFileSync(0, 'utf8'));
const sequence = load(input.export), stage = new Stage(sequence);
const sources = new Map(), objects = new Map();
for (const [name, path] of Object.entries(input.models)) sources.set(name, (await loadModel(path)).animations);
for (const [bindingId, name] of Object.entries(input.bindings)) {
  const { scene, animations } = name ? await loadModel(input.models[name]) : { scene: new Group(), animations: [] };
  objects.set(bindingId, new Group().add(scene));
  const missing = stage.bind(bindingId, objects.get(bindingId), { model: scene, animations, sources });
  if (missing.length) throw new Error(`${bindingId} lacks ${missing}`);
}

let shown;
for (const { bindingId, node, seconds } of input.asked) {
  if (seconds !== shown) stage.show(Math.round(seconds * sequence.fps * 1e6) / 1e6);
  shown = seconds;
  const object = node ? findNode(objects.get(bindingId), node) : objects.get(bindingId);
  object.updateWorldMatrix(true, false);
  /** @param {number} column */
  const vector = (column) => new Vector3().setFromMatrixColumn(object.matrixWorld, column);
  const [location, forward, up] = [vector(3).multiplyScalar(100), vector(2).normalize(), vector(1).normalize()]
    .map(({ x, y, z }) => [z, -x, y]);
  const weights = [object, ...object.children].map((mesh) => mesh.morphTargetInfluences).filter(Boolean);
  console.log(JSON.stringify({ location, forward, up, weights }));
}
