// The game's own part: a ground, daylight, and an object for each binding.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { toPosition, toQuaternion, toScale } from 'cueline-player/three';

/** @import {GLTF} from 'three/addons/loaders/GLTFLoader.js' */
/** @import {Binding} from 'cueline-player' */
/** @import {CastMember, LinkedExport} from 'cueline-player/link' */
/** @import {Parts, Stage} from 'cueline-player/three' */

const sky = 0x2b3442, lampCandela = 20;
const clay = new THREE.MeshStandardMaterial({ color: 0xc9a27c, roughness: 0.8 });

/** @type {Record<string, THREE.BufferGeometry | undefined>} */
const standIns = {
  Figure: new THREE.CapsuleGeometry(0.25, 1.3).translate(0, 0.9, 0),
  Box: new THREE.BoxGeometry(0.4, 0.4, 0.4),
  Sphere: new THREE.SphereGeometry(0.2),
};

/** @returns {THREE.Scene} */
export function newScene() {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(sky);
  scene.fog = new THREE.Fog(sky, 20, 90);
  const sun = new THREE.DirectionalLight(0xfff2e0, 2.2);
  sun.position.set(-12, 24, -9);
  sun.castShadow = true;
  sun.shadow.normalBias = 0.04;
  sun.shadow.mapSize.set(2048, 2048);
  Object.assign(sun.shadow.camera, { left: -12, right: 12, top: 12, bottom: -12 });
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(200, 200, 20, 20).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial({ color: 0x5b6470 }));
  ground.position.y = -0.005;
  ground.receiveShadow = true;
  return scene.add(sun, ground, new THREE.HemisphereLight(0xdfe8ff, 0x59524a, 1.6));
}

/**
 * @param {string} address
 * @returns {Promise<GLTF>}
 */
export async function loadModel(address) {
  const gltf = await new GLTFLoader().loadAsync(address);
  gltf.scene.traverse((node) => {
    node.name ||= node.uuid; // animations know a nameless node by its uuid, which a clone does not share
    node.castShadow = node.receiveShadow = true;
    node.frustumCulled = false; // a skin leaves the bounds of its rest pose
  });
  return gltf;
}

/**
 * Makes an object for each binding, and hands it to the stage.
 * @param {LinkedExport} linked
 * @param {Map<string, GLTF>} models
 * @param {Stage} stage
 * @param {string[]} warnings
 * @returns {{root: THREE.Group, objects: Map<string, THREE.Group>}}
 */
export function spawn({ sequence, cast, aspectRatio }, models, stage, warnings) {
  const root = new THREE.Group(), objects = new Map(cast.map(({ bindingId }) => [bindingId, new THREE.Group()]));
  const lit = new Set(sequence.tracks.filter(({ propertyPath, bMuted }) => !bMuted && propertyPath?.startsWith('Light.')).map(({ bindingId }) => bindingId));
  const sources = new Map([...models].map(([name, { animations }]) => [name, animations]));
  [...objects.values()].forEach((object, i) => {
    const member = cast[i], { bindingId, restPose } = member;
    const parts = furnish(object, sequence.bindings[i], member, models.get(member.model ?? ''), lit.has(bindingId));
    if (parts.camera) parts.camera.aspect = member.aspectRatio ?? aspectRatio;
    if (restPose) {
      toPosition(restPose.location, object.position);
      toQuaternion(restPose.rotation, object.quaternion);
      toScale(restPose.scale, object.scale);
    }
    const lacks = stage.bind(bindingId, object, { ...parts, sources, fieldOfView: restPose?.fieldOfView ?? 60 });
    if (parts.animations) warnings.push(...lacks.map((what) => `${member.label} lacks ${what}.`));
    (objects.get(member.parentBindingId ?? '') ?? root).add(object);
  });
  return { root, objects };
}

/**
 * @param {THREE.Object3D} object
 * @param {Binding} binding
 * @param {CastMember} member
 * @param {GLTF | undefined} gltf
 * @param {boolean} lit
 * @returns {Parts}
 */
function furnish(object, { bindingKind }, { standIn }, gltf, lit) {
  /** @type {Parts} */
  const parts = { model: new THREE.Group() };
  if (lit || standIn === 'Light') object.add(parts.light = new THREE.PointLight(0xffffff, lampCandela));
  if (bindingKind === 'Camera') {
    object.add(parts.camera = new THREE.PerspectiveCamera(50, 1, 0.05, 500).rotateY(Math.PI));
  } else if (gltf) {
    object.add(parts.model = clone(gltf.scene));
    parts.animations = gltf.animations;
  } else if (bindingKind !== 'Global') {
    const shape = standIns[standIn ?? (lit ? 'Light' : bindingKind === 'Component' ? 'Box' : 'Figure')];
    if (shape) object.add(Object.assign(new THREE.Mesh(shape, clay), { castShadow: true }));
  }
  return parts;
}

/**
 * Takes away what spawn made. The models' meshes and textures stay, for the next export.
 * @param {THREE.Object3D} root
 */
export function despawn(root) {
  root.removeFromParent().traverse((node) => { if (node instanceof THREE.SkinnedMesh) node.skeleton.dispose(); });
}

/**
 * Returns a camera that sees all that the objects do. It stands in for the game's own.
 * @param {LinkedExport} linked
 * @param {THREE.Object3D} root
 * @param {Stage} stage
 * @returns {THREE.PerspectiveCamera}
 */
export function overview({ sequence, aspectRatio }, root, stage) {
  const looks = 8, box = new THREE.Box3();
  for (let i = 0; i <= looks; i++) {
    stage.show(sequence.durationFrames * i / looks);
    root.updateMatrixWorld();
    box.expandByObject(root);
  }
  const { center, radius } = box.getBoundingSphere(new THREE.Sphere()), reach = Math.max(radius, 1);
  const camera = new THREE.PerspectiveCamera(35, aspectRatio, reach / 20, reach * 20 + 200);
  camera.position.set(-0.85, 0.4, -0.35).setLength(reach * 3.4).add(center);
  camera.lookAt(center);
  return camera;
}
