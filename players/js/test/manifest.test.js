import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { load, Playback } from 'cueline-player';
import { Stage } from 'cueline-player/three';

// An hour at 29.97 frames a second, with 1,024 ticks to a frame.
const ticks = 1024, lastFrame = 107_892;
/** @type {(frame: number, valueType: string, value: number | string) => object} */
const key = (frame, valueType, value) =>
  ({ keyframeId: `K${frame}`, frameNumber: frame * ticks, valueType, [`${valueType.toLowerCase()}Value`]: value });
const sequence = load({
  format: 'cueline.sequence', version: 1,
  manifest: {
    frameRate: 29.97, aspectRatio: 2.39,
    bindings: [{ bindingId: 'Hero', hiddenNodes: ['Shield', 'Cape'] },
      { bindingId: 'Close', lens: { aspectRatio: 1.5, near: 10, far: 1000 } }],
  },
  sequence: {
    sequenceId: 'S', tickResolutionFps: 30000 / 1001 * ticks, durationFrames: lastFrame * ticks,
    bindings: [['Hero', 'Entity'], ['Wide', 'Camera'], ['Close', 'Camera']]
      .map(([id, bindingKind]) => ({ bindingId: id, bindingKind, entityId: id })),
    tracks: [
      { trackId: 'Cuts', trackType: 'Camera', bindingId: 'Hero', propertyPath: 'CameraCut',
        keyframes: [key(0, 'Name', 'Wide'), key(30, 'Name', 'Close')] },
      { trackId: 'Events', trackType: 'Event', bindingId: 'Hero',
        keyframes: [0, 30, lastFrame - 1, lastFrame].map((frame) => key(frame, 'Name', `At${frame}`)) },
      { trackId: 'Voice', trackType: 'Audio', bindingId: 'Hero', keyframes: [key(30, 'String', 'a.wav')] },
    ],
  },
});

test('the manifest hides nodes and sets lenses, until release', () => {
  const shield = Object.assign(new THREE.Object3D(), { name: 'Shield' });
  const wide = new THREE.PerspectiveCamera(50, 2, 1, 99), close = wide.clone(), stage = new Stage(sequence);
  const state = () => [shield.visible, ...[wide, close].flatMap(({ aspect, near, far }) => [aspect, near, far])];
  assert.deepEqual(stage.bind('Hero', new THREE.Group().add(shield)), ['the node "Cape"']);
  stage.bind('Wide', wide);
  stage.bind('Close', close);
  assert.deepEqual(state(), [false, 2, 1, 99, 1.5, 0.1, 10]);
  assert.deepEqual([30 * ticks - 1, 30 * ticks].map((frame) => (stage.show(frame), stage.aspectRatio)), [2.39, 1.5]);
  stage.release();
  assert.deepEqual(state(), [true, 2, 1, 99, 2, 1, 99]);
});

test('an export with 1,024 ticks to a frame keeps time, and fires each event once', () => {
  assert.equal(sequence.ticksPerFrame, ticks);
  /** @type {unknown[]} */
  const log = [];
  const stage = new Stage(sequence, { onEvent: ({ value }) => log.push(value), onSound: ({ seconds }) => log.push(seconds.toFixed(3)) });
  const playback = new Playback(sequence);
  let step = playback.play(playback.newCursor()), steps = 0;
  for (; !step.cursor.bCompleted; steps++) stage.update(step = playback.tick(step.cursor, 0.1));
  // Frame 30 is at 1.001 s, and the last at 3599.996 s.
  assert.deepEqual([steps, ...log], [36_000, 'At0', '0.099', 'At30', '0.000', `At${lastFrame - 1}`, `At${lastFrame}`]);
});
