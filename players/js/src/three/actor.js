import { Light, PerspectiveCamera, Quaternion, SRGBColorSpace } from 'three';
import { Body, posesModel } from './body.js';
import { findNode, NodePose } from './nodes.js';
import { toPosition, toQuaternion, toScale, verticalFieldOfView } from './space.js';

/** @import {AnimationClip, Object3D} from 'three' */
/** @import {ManifestBinding, Vector} from '../format.js' */
/** @import {Properties} from '../properties.js' */

/**
 * What a binding drives besides its object's place. Each of the first three is the object itself by default.
 * @typedef {object} Parts
 * @property {Object3D} [model] Its nodes take the clips, joint rotations and morph tracks, and some may be hidden.
 * @property {PerspectiveCamera} [camera] It takes the field of view and the lens. One below the object must look along that object's +Z.
 * @property {Light} [light] It takes the colour. Light.Intensity multiplies the intensity that it has when it is bound.
 * @property {readonly AnimationClip[]} [animations] The model's own.
 * @property {ReadonlyMap<string, readonly AnimationClip[]>} [sources] Those of other files, by the names that clips give as their source.
 * @property {number} [fieldOfView] The horizontal one, where no track gives it. Without it the camera keeps its own.
 */

/** A camera of three's looks along -Z, where everything else faces +Z. */
const aboutTurn = new Quaternion(0, 1, 0, 0);

const halfTurn = new Quaternion();

/**
 * Keeps a camera's forward and up, and drops its mirror, which would flip the picture.
 * @param {Object3D} object
 * @param {Vector} scale
 */
function unmirror(object, { x, y, z }) {
  const backwards = x < 0, upsideDown = z < 0;
  halfTurn.set(Number(backwards && upsideDown), Number(!upsideDown), Number(!backwards), 0);
  if (backwards || upsideDown) object.quaternion.multiply(halfTurn);
  object.scale.set(Math.abs(y), Math.abs(z), Math.abs(x));
}

/** One binding's object, and what drives it. */
export class Actor {
  /** @type {PerspectiveCamera | undefined} */ camera;
  /** @type {string[]} What the export names and the model lacks. */ missing = [];
  /** @type {Body | undefined} */ #body;
  /** @type {Object3D[]} */ #hidden = [];
  #properties; #object; #light; #fieldOfView; #home;

  /**
   * @param {Properties} properties
   * @param {Object3D} object
   * @param {Parts} parts
   * @param {ManifestBinding | undefined} listed
   */
  constructor(properties, object, parts, listed) {
    const { model = object, camera, light, animations = model.animations, sources, fieldOfView } = parts;
    this.#properties = properties;
    this.#object = object;
    this.#fieldOfView = fieldOfView;
    this.camera = camera ?? (object instanceof PerspectiveCamera ? object : undefined);
    this.#light = light ?? (object instanceof Light ? object : undefined);
    this.#home = {
      pose: new NodePose().copy(object), visible: object.visible,
      lens: this.camera && { fov: this.camera.fov, aspect: this.camera.aspect, near: this.camera.near, far: this.camera.far },
      color: this.#light?.color.clone(), intensity: this.#light?.intensity ?? 0,
    };
    if (posesModel(properties)) {
      this.#body = new Body(properties, model, (source) => source ? sources?.get(source) ?? [] : animations);
      this.missing.push(...this.#body.missing);
    }
    for (const name of listed?.hiddenNodes ?? []) {
      const node = findNode(model, name);
      if (!node) this.missing.push(`the node "${name}"`);
      else if (node.visible) this.#hidden.push(node);
    }
    for (const node of this.#hidden) node.visible = false;
    if (this.camera && listed?.lens) {
      const { aspectRatio, near, far } = listed.lens;
      if (aspectRatio) this.camera.aspect = aspectRatio;
      if (near) this.camera.near = near / 100;
      if (far) this.camera.far = far / 100;
      this.camera.updateProjectionMatrix();
    }
  }

  /** @param {number} frame */
  show(frame) {
    const properties = this.#properties, object = this.#object;
    const location = properties.at('Transform.Location', 'Vector', frame);
    const rotation = properties.at('Transform.Rotation', 'Rotator', frame);
    const scale = properties.at('Transform.Scale', 'Vector', frame);
    if (location) toPosition(location, object.position);
    if (rotation) toQuaternion(rotation, object.quaternion);
    if (scale) toScale(scale, object.scale);
    if (rotation && scale && this.camera) unmirror(object, scale);
    if (rotation && object === this.camera) object.quaternion.multiply(aboutTurn);
    object.visible = properties.at('Visibility', 'Bool', frame) ?? object.visible;

    const fieldOfView = properties.at('CineCamera.FieldOfView', 'Float', frame) ?? this.#fieldOfView;
    if (this.camera && fieldOfView !== undefined) {
      this.camera.fov = verticalFieldOfView(fieldOfView, this.camera.aspect);
      this.camera.updateProjectionMatrix();
    }
    if (this.#light) {
      const color = properties.at('Light.Color', 'Vector', frame), intensity = properties.at('Light.Intensity', 'Float', frame);
      if (color) this.#light.color.setRGB(color.x, color.y, color.z, SRGBColorSpace);
      if (intensity !== undefined) this.#light.intensity = this.#home.intensity * Math.max(intensity, 0);
    }
    this.#body?.show(frame);
  }

  release() {
    const { pose, visible, lens, color, intensity } = this.#home;
    pose.applyTo(this.#object);
    this.#object.visible = visible;
    if (this.camera) Object.assign(this.camera, lens).updateProjectionMatrix();
    if (this.#light && color) {
      this.#light.color.copy(color);
      this.#light.intensity = intensity;
    }
    for (const node of this.#hidden) node.visible = true;
    this.#body?.release();
  }
}
