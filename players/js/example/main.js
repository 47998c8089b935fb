// A small game that plays whatever the live link sends.
import { WebGLRenderer } from 'three';
import { connect } from 'cueline-player/link';
import { Stage } from 'cueline-player/three';
import { Downloads } from './downloads.js';
import * as hud from './hud.js';
import { Speaker } from './speaker.js';
import { Transport } from './transport.js';
import { despawn, loadModel, newScene, overview, spawn } from './world.js';

/** @import {Group, PerspectiveCamera} from 'three' */
/** @import {LinkedExport} from 'cueline-player/link' */

/** @typedef {{revision: number, stage: Stage, root: Group, objects: Map<string, Group>, gameCamera?: PerspectiveCamera}} Cutscene */

const picture = hud.element('picture', HTMLElement), sound = hud.element('sound', HTMLInputElement);
const renderer = newRenderer(), scene = newScene(), speaker = new Speaker();
const models = new Downloads(loadModel), sounds = new Downloads((address) => speaker.decode(address));

/** @type {Cutscene | undefined} */ let cutscene;
/** @type {LinkedExport | undefined} */ let latest;
/** @type {string[]} */ let errors = [];
/** @type {string[]} */ let warnings = [];
let stale = true, lastTime = 0;

const transport = new Transport((step) => {
  cutscene?.stage.update(step);
  stale = true;
});

/** What the browser's console, or a test, may look at. `drawn` says which export the last picture showed, and when. */
export const game = { transport, drawn: { revision: 0, at: 0 }, get cutscene() { return cutscene; } };
Object.assign(window, { game });

function newRenderer() {
  try {
    const made = new WebGLRenderer({ canvas: hud.element('canvas', HTMLCanvasElement), antialias: true });
    made.shadowMap.enabled = true;
    return made;
  } catch (error) {
    hud.showProblems(['This page needs WebGL 2, which the browser does not offer.'], []);
    throw error;
  }
}

/** @param {LinkedExport} linked */
async function start(linked) {
  latest = linked;
  const { revision, sequence, cast, files } = linked, found = [...linked.warnings];
  const heard = new Set(sequence.tracks.filter(({ trackType }) => trackType === 'Audio')
    .flatMap(({ keyframes }) => keyframes.map((key) => key.stringValue ?? key.nameValue ?? '')));
  const seen = [...files.keys()].filter((name) => !heard.has(name));
  const [gltfs, buffers] = await Promise.all([models.get(seen, files, found), sounds.get(heard, files, found)]);
  if (linked !== latest) return;

  if (cutscene) {
    cutscene.stage.release();
    despawn(cutscene.root);
  }
  speaker.buffers = buffers;
  speaker.resetVolumes();
  const speakers = new Map(cast.map(({ bindingId, label }, i) => [bindingId, sequence.bindings[i].bindingKind === 'Global' ? '' : label]));
  const stage = new Stage(sequence, {
    onEvent: hud.showEvent,
    onFade: hud.showFade,
    onSubtitle: (bindingId, text) => hud.showSubtitle(bindingId, speakers.get(bindingId) ?? '', text),
    onSound: (cue) => speaker.play(cue),
    onVolume: (bindingId, volume) => speaker.setVolume(bindingId, volume),
  });
  cutscene = { revision, stage, ...spawn(linked, gltfs, stage, found) };
  const filmed = sequence.bindings.some(({ bindingKind }) => bindingKind === 'Camera');
  const blends = sequence.tracks.some(({ propertyPath }) => propertyPath === 'Camera.Weight');
  if (!filmed || blends) cutscene.gameCamera = overview(linked, cutscene.root, stage);
  scene.add(cutscene.root);
  document.title = `${sequence.name} – Cueline example game`;
  warnings = found;
  showProblems();
  transport.load(sequence);
}

function showProblems() {
  const heading = latest ? 'This is the last good export, since the sequence now has errors:' : 'There is nothing to play yet:';
  hud.showProblems(errors.length ? [heading, ...errors] : [], warnings);
}

/** @param {number} time */
function draw(time) {
  transport.tick(Math.max(time - lastTime, 0) / 1000);
  lastTime = time;
  if (!stale || !cutscene) return;
  const { stage, gameCamera } = cutscene, camera = gameCamera ? stage.view(gameCamera) : stage.camera;
  if (!camera) return;
  stale = false;
  picture.style.setProperty('--aspect', String(camera.aspect));
  renderer.render(scene, camera);
  game.drawn = { revision: cutscene.revision, at: Date.now() };
}

new ResizeObserver(() => {
  renderer.setDrawingBufferSize(picture.clientWidth, picture.clientHeight, devicePixelRatio);
  stale = true;
}).observe(picture);
sound.addEventListener('change', () => speaker.turn(sound.checked));
renderer.setAnimationLoop(draw);

connect(new URL('link', location.href.replace(/^http/, 'ws')), {
  name: 'Example page',
  onExport: start,
  onPlayhead: (playhead) => transport.follow(playhead),
  onErrors: (now) => {
    errors = now;
    showProblems();
  },
  onConnection: (connected) => {
    hud.showConnection(connected);
    if (!connected) transport.lose();
  },
});
