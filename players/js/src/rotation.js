// Rotations in Cueline's own space: X forward, Y right, Z up.

/** @import {Rotator, Vector} from './format.js' */

/** @typedef {{x: number, y: number, z: number, w: number}} Quaternion */

/** @type {(degrees: number) => number} */
const halfRadians = (degrees) => (Math.abs(degrees) < 720 ? degrees : degrees % 720) * (Math.PI / 360);

/**
 * Returns a rotator as a unit quaternion: roll first, then pitch, then yaw.
 * @param {Rotator} rotator
 * @returns {Quaternion}
 */
export function quaternionOf({ pitch, yaw, roll }) {
  const p = halfRadians(pitch), y = halfRadians(yaw), r = halfRadians(roll);
  const sp = Math.sin(p), cp = Math.cos(p), sy = Math.sin(y), cy = Math.cos(y), sr = Math.sin(r), cr = Math.cos(r);
  return {
    x: sy * sp * cr - cy * cp * sr,
    y: -cy * sp * cr - sy * cp * sr,
    z: sy * cp * cr - cy * sp * sr,
    w: cy * cp * cr + sy * sp * sr,
  };
}

/**
 * Returns the rotation that is b and then a.
 * @type {(a: Quaternion, b: Quaternion) => Quaternion}
 */
export const multiply = (a, b) => ({
  x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
  y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
  z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
  w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
});

/**
 * Rotates a point, and then moves it.
 * @param {Vector} point
 * @param {Quaternion} q
 * @param {Vector} offset
 * @returns {Vector}
 */
export function place({ x, y, z }, q, offset) {
  const turned = multiply(multiply(q, { x, y, z, w: 0 }), { x: -q.x, y: -q.y, z: -q.z, w: q.w });
  return { x: turned.x + offset.x, y: turned.y + offset.y, z: turned.z + offset.z };
}
