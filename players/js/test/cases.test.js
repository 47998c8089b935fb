import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { load, Playback } from 'cueline-player';

/** @import {Cursor} from 'cueline-player' */

/** @param {string} name */
const read = (name) => readFileSync(new URL(`../../../testdata/cases/${name}.json`, import.meta.url), 'utf8');

/**
 * Numbers agree to 1e-7, and a result may have more members than the case shows.
 * @param {unknown} got
 * @param {unknown} want
 * @param {string} where
 */
function assertHolds(got, want, where) {
  if (typeof want === 'number') return assert.ok(Math.abs(Number(got) - want) <= 1e-7, `${where}: ${got} is not ${want}`);
  if (typeof want !== 'object' || !want) return assert.equal(got, want, where);
  if (Array.isArray(want)) assert.equal(Object(got).length, want.length, `${where}: ${JSON.stringify(got)}`);
  for (const [name, member] of Object.entries(want)) assertHolds(Object(got)[name], member, `${where}.${name}`);
}

for (const { name, document, samples } of JSON.parse(read('sampling'))) {
  test(`sampling: ${name}`, () => {
    const parsed = load(document), text = load(`\uFEFF${JSON.stringify(document)}`);
    for (const want of samples) {
      assertHolds(parsed.describe(want.trackId, want.frame), want, `frame ${want.frame}`);
      assertHolds(text.sample(want.trackId, want.frame), want.value, `frame ${want.frame}`);
    }
  });
}

for (const { name, document, errors } of JSON.parse(read('validation'))) {
  test(`validation: ${name}`, () => {
    const further = ['MismatchedValueTypes', 'InvalidInterpolationSpec']; // these stop an export, but not playback
    /** @param {{type: string}[]} issues */
    const types = (issues) => issues.map(({ type }) => type).filter((type) => !further.includes(type)).toSorted();
    assert.deepEqual(types(load(document).errors), types(errors));
  });
}

test('what is no export is refused with the cause', () => {
  assert.throws(() => load('{"format": '), SyntaxError);
  for (const json of ['null', '[]', '{"format": "cueline.sequence"}']) assert.throws(() => load(json), /no Cueline export/);
  assert.throws(() => load(read('scenes/crane')), /cueline export/);
  const sequence = load(read('council-intro'));
  assert.throws(() => sequence.sample('constructor', 0), /no track with the id "constructor"/);
  assert.throws(() => sequence.sample('Track.HeroCamera.FOV', NaN), /finite/);
});

test('a billion laps take no time, and their events come as they are read', () => {
  const playback = new Playback(load(read('council-intro')), { loop: true });
  const { cursor, events } = playback.tick(playback.play(playback.newCursor()).cursor, 6e9 + 1);
  const [a, b, c] = events;
  assert.deepEqual([cursor.frame, a.frame, b.frame, c.frame], [30, 0, 150, 0]);
});

test('following a playhead reports the events that it played over, and none that it was dragged over', () => {
  const playback = new Playback(load(read('council-intro')), { loop: true });
  let cursor = playback.newCursor();
  /** @type {(frame: number, status: Cursor['status']) => number[]} */
  const follow = (frame, status) => {
    const step = playback.follow(cursor, { frame, status, direction: 'Forward', playbackRate: 1 });
    cursor = step.cursor;
    return [...step.events].map((event) => event.frame);
  };
  assert.deepEqual(
    [follow(0, 'Playing'), follow(140, 'Playing'), follow(5, 'Playing'), follow(160, 'Scrubbing'), follow(149, 'Playing'), follow(150, 'Paused')],
    [[], [0], [150, 0], [], [], [150]]);
});
