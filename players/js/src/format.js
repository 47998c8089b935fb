// The shape of an export, and of the values in it.

/** @typedef {{x: number, y: number, z: number}} Vector */
/** @typedef {{pitch: number, yaw: number, roll: number}} Rotator */
/** @typedef {number | Vector | Rotator | boolean | string} Value */
/** @typedef {'Float' | 'Vector' | 'Rotator' | 'Bool' | 'Name' | 'String'} ValueType */

/** @typedef {Record<string, number | boolean | string>} Parameters */

/**
 * @typedef {object} Keyframe
 * @property {string} keyframeId
 * @property {number} frameNumber
 * @property {ValueType} valueType
 * @property {string} [interpolationId]
 * @property {number} [floatValue]
 * @property {Vector} [vectorValue]
 * @property {Rotator} [rotatorValue]
 * @property {boolean} [boolValue]
 * @property {string} [nameValue]
 * @property {string} [stringValue]
 * @property {Parameters} [parameters] An event's.
 * @property {{tangents?: unknown, curveSlice?: unknown}} [editor] Only a saved file has it.
 */

/**
 * @typedef {object} Track
 * @property {string} trackId
 * @property {'Transform' | 'Property' | 'Camera' | 'Event' | 'Audio'} trackType
 * @property {string} bindingId
 * @property {string} [propertyPath]
 * @property {boolean} [bMuted]
 * @property {Keyframe[]} keyframes
 */

/**
 * @typedef {object} Binding
 * @property {string} bindingId
 * @property {'Entity' | 'Camera' | 'Component' | 'Spawnable' | 'Global'} bindingKind
 * @property {string} [entityId]
 * @property {string} [componentId]
 * @property {string} [spawnableClassPath]
 * @property {string} [bindingPath]
 * @property {boolean} [bRebindable]
 */

/**
 * @typedef {object} Spec
 * @property {string} interpolationId
 * @property {string} [propertyPath]
 * @property {'Step' | 'Linear' | 'CubicBezier' | 'CustomCurve'} mode
 * @property {{x: number, y: number}} [controlPoint1]
 * @property {{x: number, y: number}} [controlPoint2]
 */

/**
 * @typedef {object} SequenceData
 * @property {string} sequenceId
 * @property {string} [displayName]
 * @property {number} tickResolutionFps
 * @property {number} durationFrames
 * @property {string[]} [sequenceTags]
 * @property {Binding[]} bindings
 * @property {Track[]} tracks
 */

/**
 * @typedef {object} ManifestBinding
 * @property {string} bindingId
 * @property {string} [model]
 * @property {string[]} [hiddenNodes]
 * @property {{aspectRatio?: number, near?: number, far?: number}} [lens] Distances are in centimetres.
 */

/**
 * @typedef {object} Marker
 * @property {string} name
 * @property {number} frame
 * @property {'Skip' | 'Wait'} [kind]
 * @property {number} [loopFrames] How many frames before it a Wait loops over. Without it, a Wait holds.
 */

/**
 * What a game needs to know and the tracks do not say. Frames are the export's ticks, and paths are relative.
 * @typedef {object} Manifest
 * @property {number} [frameRate] That of the source, of which the export's tick rate is a multiple.
 * @property {'world' | 'local'} [space]
 * @property {number} [aspectRatio]
 * @property {{cast?: Record<string, string>, bMirrored: boolean, language?: string}} [variant]
 * @property {Marker[]} [markers] In frame order.
 * @property {string[]} [cosmeticTracks] The ids of the Event tracks that a skip leaves out.
 * @property {ManifestBinding[]} [bindings]
 * @property {{bindingId: string, holderBindingId?: string, joint?: string, frame: number}[]} [attaches]
 * @property {string[]} [files]
 */

/**
 * @typedef {object} Export
 * @property {string} format
 * @property {number} version
 * @property {SequenceData} sequence
 * @property {Spec[]} [interpolationSpecs]
 * @property {Manifest} [manifest]
 * @property {{curves?: unknown}} [editor] Only a saved file has it.
 */

/**
 * Returns the member that a key's type picks, or undefined for an untyped key.
 * @param {Keyframe} key
 * @returns {Value | undefined}
 */
export function valueOf(key) {
  switch (key.valueType) {
    case 'Float': return key.floatValue;
    case 'Vector': return key.vectorValue;
    case 'Rotator': return key.rotatorValue;
    case 'Bool': return key.boolValue;
    case 'Name': return key.nameValue;
    case 'String': return key.stringValue;
    default: return undefined;
  }
}

/**
 * Returns the first index whose item passes a test that all later items pass too, or the length.
 * @template T
 * @param {readonly T[]} items
 * @param {(item: T) => boolean} passes
 * @returns {number}
 */
export function firstIndex(items, passes) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
