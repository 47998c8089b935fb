// Cueline's point (X, Y, Z) in centimetres is three's (-Y, Z, X) in metres, so an unturned object faces +Z, as glTF models do.
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';

/** @import {Rotator, Vector} from '../format.js' */

const { degToRad, radToDeg } = MathUtils;
const angles = new Euler();

/** @type {(location: Vector, target?: Vector3) => Vector3} */
export const toPosition = ({ x, y, z }, target = new Vector3()) => target.set(-y / 100, z / 100, x / 100);

/** @type {(scale: Vector, target?: Vector3) => Vector3} */
export const toScale = ({ x, y, z }, target = new Vector3()) => target.set(y, z, x);

/** @type {(rotation: Rotator, target?: Quaternion) => Quaternion} */
export const toQuaternion = ({ pitch, yaw, roll }, target = new Quaternion()) =>
  target.setFromEuler(angles.set(degToRad(-pitch), degToRad(-yaw), degToRad(roll), 'YXZ'));

/**
 * Returns three's field of view for Cueline's, which is horizontal. Both are in degrees.
 * @type {(horizontal: number, aspect: number) => number}
 */
export const verticalFieldOfView = (horizontal, aspect) =>
  radToDeg(2 * Math.atan(Math.tan(degToRad(MathUtils.clamp(horizontal, 1, 179)) / 2) / aspect));

/** @type {(camera: {fov: number, aspect: number}) => number} */
export const horizontalFieldOfView = ({ fov, aspect }) => radToDeg(2 * Math.atan(Math.tan(degToRad(fov) / 2) * aspect));
