import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { load, Playback } from 'cueline-player';
import { Stage, toQuaternion } from 'cueline-player/three';

/** @import {Sequence, Value} from 'cueline-player' */

/**
 * Makes 100 frames at 10 a second. A track is its binding, its path, and values by frame.
 * @param {[string, string, Record<number, Value>][]} tracks
 * @returns {Sequence}
 */
function sequenceOf(...tracks) {
  const bindings = [['A', 'Entity'], ['Wide', 'Camera'], ['Close', 'Camera'], ['World', 'Global']];
  return load({
    format: 'cueline.sequence', version: 1, interpolationSpecs: [],
    sequence: {
      sequenceId: 'S', tickResolutionFps: 10, durationFrames: 100,
      bindings: bindings.map(([id, bindingKind]) => ({ bindingId: id, bindingKind, entityId: id })),
      tracks: tracks.map(([bindingId, propertyPath, values]) => ({
        trackId: `${bindingId}.${propertyPath}`, bindingId, propertyPath, trackType: ['Audio', 'Event'].includes(propertyPath) ? propertyPath : 'Property',
        keyframes: Object.entries(values).map(([frame, value]) => {
          const valueType = { number: 'Float', boolean: 'Bool', string: 'String' }[String(typeof value)] ?? ('x' in Object(value) ? 'Vector' : 'Rotator');
          return { keyframeId: frame, frameNumber: Number(frame), valueType, [`${valueType.toLowerCase()}Value`]: value };
        }),
      })),
    },
  });
}

/** @type {(got: number[], want: number[]) => void} */
const assertNear = (got, want) => assert.ok(want.every((n, i) => Math.abs(got[i] - n) < 1e-6), `${got} is not ${want}`);

test("rotators give the contract's forward and right", () => {
  const { sin, cos } = Math;
  for (const [pitch, yaw, roll] of [[0, 90, 0], [30, 0, 0], [0, 0, 45], [-70, 200, 115]]) {
    const [p, y, r] = [pitch, yaw, roll].map(THREE.MathUtils.degToRad), turn = toQuaternion({ pitch, yaw, roll });
    const forward = new THREE.Vector3(0, 0, 1).applyQuaternion(turn), right = new THREE.Vector3(-1, 0, 0).applyQuaternion(turn);
    assertNear([forward.z, -forward.x, forward.y], [cos(p) * cos(y), cos(p) * sin(y), sin(p)]);
    assertNear([right.z, -right.x, right.y], [sin(r) * sin(p) * cos(y) - cos(r) * sin(y), sin(r) * sin(p) * sin(y) + cos(r) * cos(y), -sin(r) * cos(p)]);
  }
});

test('the camera of the cut sees 90° across, with right on the right', () => {
  const stage = new Stage(sequenceOf(
    ['Close', 'Transform.Rotation', { 0: { pitch: 0, yaw: 0, roll: 0 } }], ['Close', 'CineCamera.FieldOfView', { 0: 90 }],
    ['A', 'Transform.Location', { 0: { x: 300, y: 300, z: 75 } }], ['World', 'CameraCut', { 0: 'Nobody', 50: 'Close' }]));
  const wide = new THREE.PerspectiveCamera(), close = new THREE.PerspectiveCamera(10, 2), actor = new THREE.Object3D();
  Object.entries({ Wide: wide, Close: close, A: actor }).forEach(([id, object]) => stage.bind(id, object));
  stage.show(49.9);
  assert.equal(stage.camera, wide);
  stage.show(50);
  assert.equal(stage.camera, close);
  close.updateMatrixWorld();
  assertNear(actor.position.clone().project(close).toArray(), [1, 0.5]);
});

test('a light follows its tracks, and is put back on release', () => {
  const stage = new Stage(sequenceOf(['A', 'Light.Intensity', { 0: 0, 100: 2 }], ['A', 'Light.Color', { 0: { x: 1, y: 0, z: 0 } }], ['A', 'Visibility', { 0: false }]));
  const lamp = new THREE.PointLight(0xffffff, 8), state = () => [lamp.intensity, lamp.color.getHex(), lamp.visible];
  stage.bind('A', lamp);
  stage.show(25);
  assert.deepEqual(state(), [4, 0xff0000, false]);
  stage.release();
  assert.deepEqual(state(), [8, 0xffffff, true]);
});

/** @type {(name: string, heights: number[]) => THREE.AnimationClip} */
const clip = (name, [from, to]) => new THREE.AnimationClip(name, -1, ['hips', 'arm'].map((node) => new THREE.VectorKeyframeTrack(`${node}.position`, [0, 4], [0, from, 0, 0, to, 0])));
/** @type {(id: string, members: Record<string, Value>) => [string, string, Record<number, Value>][]} */
const cue = (id, members) => Object.entries(members).map(([member, value]) => ['A', `Clip.${id}.${member}`, { 0: value }]);

test('a trimmed loop plays under a masked layer, and what the model lacks is named', () => {
  const [model, hips, arm] = ['', 'hips', 'arm'].map((name) => Object.assign(new THREE.Object3D(), { name }));
  model.add(hips.add(arm));
  const stage = new Stage(sequenceOf(
    ...cue('a.b', { Animation: 'Rise', Time: 3.5, Weight: 1, Loop: true, In: 1, Out: 3 }),
    ...cue('over', { Animation: 'High', Source: 'more.glb', Time: 0, Weight: 0.5, Layer: 1, Mask: 'arm' }), ...cue('lost', { Animation: 'Fly' })));
  const lacks = stage.bind('A', model, { animations: [clip('Rise', [0, 4])], sources: new Map([['more.glb', [clip('High', [10, 10])]]]) });
  stage.show(0);
  assertNear([hips.position.y, arm.position.y], [1.5, 5.75]);
  assert.deepEqual(lacks, ['the animation "Fly"']);
});

test('callbacks hear of each change once, and sounds follow the transport', () => {
  const sequence = sequenceOf(['A', 'Subtitle', { 0: '', 10: 'Hello' }], ['World', 'Fade', { 0: 1, 10: 0 }], ['A', 'Audio', { 10: 'a.wav' }], ['World', 'Event', { 12: 'Hit' }]);
  /** @type {string[]} */
  const log = [];
  const stage = new Stage(sequence, {
    onSubtitle: (id, text) => log.push(`${id}: ${text}`), onFade: (amount) => log.push(`fade ${amount}`),
    onSound: ({ file, seconds }) => log.push(`sound ${file} ${seconds}`), onEvent: ({ value }) => log.push(`event ${value}`),
  });
  const playback = new Playback(sequence, { loop: true });
  let step = playback.play(playback.newCursor());
  /** @param {typeof step} next */
  const take = (next) => {
    stage.update(step = next);
    return log.splice(0);
  };
  assert.deepEqual(take(step), ['A: ', 'fade 1']);
  assert.deepEqual(take(playback.tick(step.cursor, 1.5)), ['A: Hello', 'fade 0', 'sound a.wav 0.5', 'event Hit']);
  assert.deepEqual(take(playback.tick(step.cursor, 1)), []);
  assert.deepEqual(take(playback.tick(step.cursor, 10)), ['sound a.wav 1.5', 'event Hit']);
  assert.deepEqual(take(playback.pause(step.cursor)), ['sound  0']);
});

test('a sound starts at the offset on its key, and an empty key stops it', () => {
  const sequence = sequenceOf(['A', 'Audio', { 10: 'a.wav', 20: '', 30: 'b.wav' }], ['A', 'Audio.Offset', { 10: 1.5, 30: 0 }]);
  /** @type {string[]} */
  const log = [];
  const stage = new Stage(sequence, { onSound: ({ file, seconds }) => log.push(`${file} ${seconds}`) }), playback = new Playback(sequence);
  let step = playback.play(playback.newCursor());
  for (const seconds of [1.25, 0.5, 0.5, 0.5, 0.5]) stage.update(step = playback.tick(step.cursor, seconds));
  assert.deepEqual(log, ['a.wav 1.75', ' 0', 'b.wav 0.25']);
});

/** @type {(name: string, targets: string[]) => THREE.Mesh} */
const mesh = (name, targets) => Object.assign(new THREE.Mesh(), {
  name, morphTargetInfluences: targets.map(() => 0), morphTargetDictionary: Object.fromEntries(targets.map((target, i) => [target, i])),
});

test('morph tracks set their target in every mesh, by name or index, over a clip', () => {
  const face = mesh('face', ['Smile', 'Jaw', 'Blink']), teeth = mesh('teeth', ['Jaw']);
  const talk = new THREE.AnimationClip('Talk', 1, [new THREE.NumberKeyframeTrack('face.morphTargetInfluences', [0], [0.25, 0.25, 0.25])]);
  const stage = new Stage(sequenceOf(
    ...cue('a', { Animation: 'Talk', Time: 0, Weight: 1 }),
      ['A', 'Morph.Jaw', { 0: 0, 10: 1 }], ['A', 'Morph.2', { 0: 1 }], ['A', 'Morph.toString', { 0: 1 }]));
  assert.deepEqual(stage.bind('A', new THREE.Group().add(face, teeth), { animations: [talk] }), ['the morph target "toString"']);
  stage.show(5);
  assert.deepEqual([face.morphTargetInfluences, teeth.morphTargetInfluences], [[0.25, 0.5, 1], [0.5]]);
  stage.release();
  assert.deepEqual([face.morphTargetInfluences, teeth.morphTargetInfluences], [[0, 0, 0], [0]]);
});

test('an export that names no root-motion node still plays in place', () => {
  const [model, hips, ...poles] = ['', 'hips', 'left', 'right'].map((name) => Object.assign(new THREE.Object3D(), { name }));
  const tracks = [hips, ...poles].map(({ name }) =>
    new THREE.VectorKeyframeTrack(`${name}.position`, [0, 1], name === 'hips' ? [0, 1, 0, 0, 2, 4] : [1, 0, 0, 1, 0, 0]));
  const stage = new Stage(sequenceOf(...cue('a', { Animation: 'Walk', Time: 0.5, Weight: 1, InPlace: true })));
  stage.bind('A', model.add(hips, ...poles), { animations: [new THREE.AnimationClip('Walk', -1, tracks)] });
  stage.show(0);
  assertNear(hips.position.toArray(), [0, 1.5, 0]);
});

test('a mirrored camera keeps its forward and up, and its picture is not mirrored', () => {
  for (const [x, y, z] of [[-1, 1, 1], [1, -1, 1], [1, 1, -1], [-2, -2, -2]]) {
    const camera = new THREE.PerspectiveCamera();
    const stage = new Stage(sequenceOf(
      ['Wide', 'Transform.Rotation', { 0: { pitch: 0, yaw: 0, roll: 0 } }], ['Wide', 'Transform.Scale', { 0: { x, y, z } }]));
    stage.bind('Wide', camera);
    stage.show(0);
    assertNear(camera.getWorldDirection(new THREE.Vector3()).toArray(), [0, 0, Math.sign(x)]);
    assertNear(camera.up.clone().transformDirection(camera.matrixWorld).toArray(), [0, Math.sign(z), 0]);
    assert.ok(camera.matrixWorld.determinant() > 0);
  }
});

test("the view blends from the game's camera by the weight, and has the focus", () => {
  const stage = new Stage(sequenceOf(['World', 'Camera.Weight', { 0: 0, 40: 1 }], ['Wide', 'Transform.Location', { 0: { x: 400, y: 0, z: 0 } }],
    ['Wide', 'Transform.Rotation', { 0: { pitch: 0, yaw: 0, roll: 0 } }], ['Wide', 'CineCamera.FieldOfView', { 0: 50 }],
    ['Wide', 'CineCamera.FocusDistance', { 0: 0, 40: 250 }]));
  const live = new THREE.PerspectiveCamera(), game = new THREE.PerspectiveCamera(90, 1).rotateY(Math.PI / 2); // it looks along -X
  stage.show(40);
  assert.equal(stage.view(game), game, 'no camera is bound');
  stage.bind('Wide', live);
  stage.show(0);
  assert.deepEqual([stage.view(game) === game, stage.cameraWeight, stage.focus], [true, 0, undefined]);
  stage.show(10);
  const view = stage.view(game), turned = Math.PI / 8;
  assertNear([...view.position, view.fov], [0, 0, 1, 80]);
  assertNear([...view.getWorldDirection(new THREE.Vector3())], [-Math.cos(turned), 0, Math.sin(turned)]);
  stage.show(40);
  assert.deepEqual([stage.view(game) === live, stage.cameraWeight, stage.focus], [true, 1, { distance: 2.5, aperture: 2.8 }]);
});

test('a skip moves a sound on, and following a playhead round a wait fires only cosmetic events again', () => {
  const { tracks, bindings } = sequenceOf(
    ['A', 'Audio', { 0: 'music.ogg' }], ['A', 'Event', { 32: 'Hit' }], ['World', 'Event', { 35: 'Spark' }]);
  const sequence = load({
    format: 'cueline.sequence', version: 1, sequence: { sequenceId: 'S', tickResolutionFps: 10, durationFrames: 100, bindings, tracks },
    manifest: { cosmeticTracks: ['World.Event'], markers: [{ frame: 20, kind: 'Skip' }, { frame: 40, kind: 'Wait', loopFrames: 10 }] },
  });
  /** @type {unknown[]} */
  const log = [];
  const stage = new Stage(sequence, { onSound: ({ seconds }) => log.push(seconds), onEvent: ({ value }) => log.push(value) });
  const playback = new Playback(sequence);
  let step = playback.play(playback.newCursor());
  stage.update(step);
  stage.update(step = playback.skip(step.cursor));
  assert.deepEqual(log.splice(0), [0, 2]);
  const loop = new Playback(sequence, { loop: true, startFrame: 30, endFrame: 40 });
  for (const [frame, bWaiting] of /** @type {const} */ ([[31, true], [38, true], [31, true], [36, true], [33, false], [45, false]])) {
    step = (bWaiting ? loop : playback).follow(step.cursor, { ...step.cursor, frame, bWaiting });
    log.push([...step.events].map(({ value }) => value).join());
  }
  assert.deepEqual(log, ['Hit,Spark', 'Spark', '', 'Spark', '', 'Spark']);
});
