// Reads a .cueb file into the shape of the JSON export. docs/runtime.md has its layout.

/** @import {Binding, Export, Keyframe, Manifest, ManifestBinding, Parameters, Spec, Track, ValueType} from './format.js' */

const version = 1, headerSize = 16;
/** @type {Binding['bindingKind'][]} */
const bindingKinds = ['Entity', 'Component', 'Camera', 'Spawnable', 'Global'];
/** @type {Track['trackType'][]} */
const trackTypes = ['Transform', 'Property', 'Camera', 'Event', 'Audio'];
/** @type {ValueType[]} */
const valueTypes = ['Float', 'Vector', 'Rotator', 'Bool', 'Name', 'String'];
const markerKinds = /** @type {const} */ ([undefined, 'Skip', 'Wait']);
const tables = /** @type {const} */ ([
  'textBytes', 'strings', 'names', 'curves', 'bindings', 'clips', 'joints', 'morphs', 'tracks', 'keys', 'numbers', 'events', 'parameters',
  'markers', 'attaches',
]);

/** The paths of the first roles. Role 0 has its path in the file, and later ones also the index of a part of the model. */
const rolePaths = [
  '', 'Fade', 'CameraCut', 'Camera.Weight', 'Transform.Location', 'Transform.Rotation', 'Transform.Scale', 'Visibility',
  'CineCamera.FieldOfView', 'CineCamera.FocusDistance', 'CineCamera.Aperture', 'Light.Color', 'Light.Intensity', 'Subtitle',
  'Audio.Volume', 'Audio.Offset',
];
const tens = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];

/** @type {(cause: string) => never} */
const invalid = (cause) => { throw new TypeError(`The file is invalid: ${cause}.`); };

/**
 * Leaves out what the JSON export would: false, 0, and empty text and lists.
 * @template {object} T
 * @param {T} members
 * @returns {Partial<T>}
 */
const present = (members) =>
  /** @type {Partial<T>} */ (Object.fromEntries(Object.entries(members).filter(([, value]) => value && value.length !== 0)));

/** Reads the format's primitives. */
class Reader {
  #strings = ['']; #at = headerSize; #bytes; #view;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  checkHeader() {
    const size = this.#bytes.length, field = (/** @type {number} */ index) => this.#view.getUint32(4 * index, true);
    if (size < headerSize) throw new TypeError('The file is truncated.');
    if (field(1) > version) throw new TypeError('The file is newer than this player. Use the player that came with the editor.');
    if (size < field(2)) throw new TypeError('The file is truncated.');
    if (!field(1) || size !== field(2)) throw new TypeError('The file is damaged: its header does not match it.');
    if (crc32(this.#bytes.subarray(headerSize)) !== field(3)) throw new TypeError('The file is damaged: its checksum does not match.');
  }

  checkEnd() {
    if (this.#at !== this.#bytes.length) invalid('it holds more than it declares');
  }

  /**
   * Passes over bytes, and returns where they start.
   * @param {number} count
   */
  #take(count) {
    if (count > this.#bytes.length - this.#at) invalid('its contents run past its end');
    return (this.#at += count) - count;
  }

  whole() {
    for (let sum = 0, scale = 1; scale < 2 ** 56; scale *= 128) {
      const byte = this.#bytes[this.#take(1)];
      sum += (byte & 127) * scale;
      if (byte < 128) return sum;
    }
    return invalid('a number is too long');
  }

  flag() {
    return this.item([false, true]);
  }

  number() {
    const head = this.whole(), decimals = head % 16;
    if (decimals < 15) return (head % 32 < 16 ? 1 : -1) * Math.floor(head / 32) / tens[decimals];
    const number = this.#view.getFloat64(this.#take(8), true);
    return Number.isFinite(number) ? number : invalid('a number is not finite');
  }

  /**
   * @template T
   * @param {readonly T[]} items
   * @returns {T}
   */
  item(items) {
    const index = this.whole();
    return index < items.length ? items[index] : invalid('an index is out of range');
  }

  /**
   * Every row takes a byte, so a wrong count soon runs past the end.
   * @template T
   * @param {number} count
   * @param {(index: number) => T} read
   * @returns {T[]}
   */
  rows(count, read) {
    const rows = [];
    while (rows.length < count) rows.push(read(rows.length));
    return rows;
  }

  text() {
    return this.item(this.#strings);
  }

  texts() {
    return this.rows(this.whole(), () => this.text());
  }

  /** @param {number} count */
  stringTable(count) {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    let before = new Uint8Array();
    this.#strings = [''].concat(this.rows(count, () => {
      const shared = this.#bytes[this.#take(1)], rest = this.whole(), start = this.#take(rest);
      if (shared > before.length) invalid('a string is longer than its source');
      const bytes = new Uint8Array(shared + rest);
      bytes.set(before.subarray(0, shared));
      bytes.set(this.#bytes.subarray(start, start + rest), shared);
      return decoder.decode(before = bytes);
    }));
  }
}

const crcTable = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @type {(bytes: Uint8Array) => number} */
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => crc >>> 8 ^ crcTable[(crc ^ byte) & 255], -1) >>> 0;

/** @type {(bytes: Uint8Array) => boolean} */
export const isBinary = (bytes) => String.fromCharCode(...bytes.subarray(0, 4)) === 'CUEB';

/**
 * The file has the ids of events alone. Any other key's is its track's id and its index.
 * @param {Uint8Array} bytes
 * @returns {Export}
 */
export function decode(bytes) {
  const r = new Reader(bytes);
  r.checkHeader();
  const sizes = /** @type {Record<typeof tables[number], number>} */ (Object.fromEntries(tables.map((name) => [name, r.whole()])));
  r.stringTable(sizes.strings);
  const head = { sequenceId: r.text(), displayName: r.text(), tickResolutionFps: r.number() / r.whole(), durationFrames: r.whole() };
  if (!(head.tickResolutionFps > 0 && head.tickResolutionFps <= 1e8)) invalid('its tick rate is out of range');
  const picture = { frameRate: r.number(), aspectRatio: r.number(), space: r.item(/** @type {const} */ (['world', 'local'])) };
  const bMirrored = r.flag(), language = r.text(), sequenceTags = r.texts(), files = r.texts();
  const specs = readSpecs(r, sizes.curves);
  const cast = r.rows(sizes.bindings, () => readBinding(r)), bindings = cast.map(({ binding }) => binding);
  /** @type {string[]} */
  const cosmeticTracks = [];
  const tracks = r.rows(sizes.tracks, () => readTrack(r, bindings, specs, cosmeticTracks));
  r.rows(sizes.events, () => readEvent(r, tracks));
  const markers = readMarkers(r, sizes.markers), attaches = readAttaches(r, sizes.attaches, bindings);
  r.checkEnd();

  const characters = cast.filter(({ character }) => character).map(({ binding, character }) => [binding.bindingId, character]);
  const variant = bMirrored || language || characters.length
    ? { bMirrored, ...present({ language, cast: characters.length ? Object.fromEntries(characters) : undefined }) } : undefined;
  const listed = cast.map((member) => member.listed).filter((members) => Object.keys(members).length > 1);
  return {
    format: 'cueline.sequence', version: 1, sequence: { ...head, sequenceTags, bindings, tracks }, interpolationSpecs: specs,
    manifest: present({ ...picture, variant, markers, cosmeticTracks, bindings: listed, attaches, files }),
  };
}

/** @type {(r: Reader, count: number) => Spec[]} */
function readSpecs(r, count) {
  const fraction = () => {
    const number = r.number();
    return number >= 0 && number <= 1 ? number : invalid('a control point is outside 0..1');
  };
  const point = () => ({ x: fraction(), y: fraction() });
  const fixed = /** @type {const} */ (['Step', 'Linear', 'CustomCurve']).map((mode) => ({ interpolationId: mode, mode }));
  return [...fixed, ...r.rows(count, (i) =>
    /** @type {Spec} */ ({ interpolationId: `Curve.${i}`, mode: 'CubicBezier', controlPoint1: point(), controlPoint2: point() }))];
}

/** @type {(r: Reader) => {binding: Binding, listed: ManifestBinding, character: string}} */
function readBinding(r) {
  const bindingId = r.text(), bindingKind = r.item(bindingKinds), bRebindable = r.flag();
  const names = present({ entityId: r.text(), componentId: r.text(), spawnableClassPath: r.text(), bindingPath: r.text() });
  const model = r.text(), character = r.text(), hiddenNodes = r.texts();
  const lens = present({ aspectRatio: r.number(), near: r.number(), far: r.number() });
  r.rows(3, () => r.texts()); // its clips, joints and morph targets, which this player finds by their paths
  return {
    binding: { bindingId, bindingKind, ...names, bRebindable },
    listed: { bindingId, ...present({ model, hiddenNodes, lens: Object.keys(lens).length ? lens : undefined }) },
    character,
  };
}

/** @type {(r: Reader, bindings: Binding[], specs: Spec[], cosmeticTracks: string[]) => Track} */
function readTrack(r, bindings, specs, cosmeticTracks) {
  const trackId = r.text(), { bindingId } = r.item(bindings), trackType = r.item(trackTypes), valueType = r.item(valueTypes);
  const flags = r.whole(), role = r.whole(), propertyPath = rolePaths[role] || r.text();
  if (role >= rolePaths.length) r.whole();
  if (flags & 2) cosmeticTracks.push(trackId);
  const count = r.whole(), blends = valueTypes.indexOf(valueType) < 3;
  let frameNumber = 0;
  const keyframes = r.rows(count, (i) => ({
    keyframeId: `${trackId}.${i}`, frameNumber: frameNumber += r.whole(), valueType, ...readValue(r, valueType),
    interpolationId: blends && i + 1 < count ? r.item(specs).interpolationId : 'Step',
  }));
  return { trackId, trackType, bindingId, propertyPath, bMuted: Boolean(flags & 1), keyframes };
}

/** @type {(r: Reader, type: ValueType) => Partial<Keyframe>} */
function readValue(r, type) {
  switch (type) {
    case 'Float': return { floatValue: r.number() };
    case 'Vector': return { vectorValue: { x: r.number(), y: r.number(), z: r.number() } };
    case 'Rotator': return { rotatorValue: { pitch: r.number(), yaw: r.number(), roll: r.number() } };
    case 'Bool': return { boolValue: r.flag() };
    case 'Name': return { nameValue: r.text() };
    default: return { stringValue: r.text() };
  }
}

/** @type {(r: Reader, tracks: Track[]) => void} */
function readEvent(r, tracks) {
  const key = r.item(r.item(tracks).keyframes);
  key.keyframeId = r.text();
  const parameters = r.rows(r.whole(), () => [r.text(), Object.values(readValue(r, r.item(valueTypes)))[0]]);
  if (parameters.length) key.parameters = /** @type {Parameters} */ (Object.fromEntries(parameters));
}

/** @type {(r: Reader, count: number) => Manifest['markers']} */
function readMarkers(r, count) {
  let frame = 0;
  return r.rows(count, () => ({
    name: r.text(), frame: frame += r.whole(), ...present({ kind: r.item(markerKinds), loopFrames: r.whole() }),
  }));
}

/** @type {(r: Reader, count: number, bindings: Binding[]) => Manifest['attaches']} */
function readAttaches(r, count, bindings) {
  const holders = ['', ...bindings.map(({ bindingId }) => bindingId)];
  let frame = 0;
  return r.rows(count, () => ({
    bindingId: r.item(bindings).bindingId, ...present({ holderBindingId: r.item(holders), joint: r.text() }), frame: frame += r.whole(),
  }));
}
