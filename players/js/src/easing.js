/** @import {Spec} from './format.js' */

/** @type {Spec[]} */
export const defaultSpecs = [
  { interpolationId: 'Interpolation.Linear', propertyPath: 'Transform.Location', mode: 'Linear' },
  {
    interpolationId: 'Interpolation.CubicEaseInOut', propertyPath: 'CineCamera.FieldOfView', mode: 'CubicBezier',
    controlPoint1: { x: 1 / 3, y: 0 }, controlPoint2: { x: 2 / 3, y: 1 },
  },
  { interpolationId: 'Interpolation.Step', propertyPath: 'GameplayEvent', mode: 'Step' },
  { interpolationId: 'Interpolation.Custom.CameraEase', propertyPath: 'CineCamera.FieldOfView', mode: 'CustomCurve' },
];

/**
 * Returns how far a segment's value has come when a fraction of its time has passed. With no spec it is linear.
 * @param {Spec | undefined} spec
 * @param {number} alpha
 * @returns {number}
 */
export function ease(spec, alpha) {
  switch (spec?.mode) {
    case 'Step': return 0;
    case 'CubicBezier': return bezier(spec, alpha);
    case 'CustomCurve': return alpha ** 3 * (alpha * (6 * alpha - 15) + 10);
    default: return alpha;
  }
}

/**
 * Bisects, since Newton's method fails where the curve is vertical.
 * @param {Spec} spec
 * @param {number} alpha
 * @returns {number}
 */
function bezier({ controlPoint1: p1 = { x: 0, y: 0 }, controlPoint2: p2 = { x: 1, y: 1 } }, alpha) {
  let t = 0.5;
  for (let step = 0.25; step > Number.EPSILON / 4; step /= 2) {
    const x = cubic(p1.x, p2.x, t);
    if (x === alpha) break;
    t += x < alpha ? step : -step;
  }
  return cubic(p1.y, p2.y, t);
}

/** @type {(a: number, b: number, t: number) => number} */
const cubic = (a, b, t) => 3 * t * (1 - t) * ((1 - t) * a + t * b) + t ** 3;
