// Poses a model with three.js's AnimationMixer, and prints its nodes and vertices in glTF's space.
// Input: a .glb file. Argument: a JSON list of poses, each a list of {animation, seconds, weight}.
import { readFileSync } from "node:fs";
import { AnimationMixer, LoopOnce, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// Node has no image decoder, and a pose needs no texture.
const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(() => ({ name: "no_textures", loadTexture: async () => null }));
const { scene, animations, parser } = await loader.parseAsync(new Uint8Array(readFileSync(0)).buffer, "");
const nodes = await parser.getDependencies("node");
const mixer = new AnimationMixer(scene);

// A node with one primitive is the mesh itself; with several, they are its first children.
function verticesOf(node, index) {
  const mesh = parser.json.meshes?.[parser.json.nodes[index].mesh];
  const parts = node.isMesh ? [node] : node.children.filter((child) => child.isMesh).slice(0, mesh?.primitives.length ?? 0);
  return parts.flatMap((part) =>
    Array.from({ length: part.geometry.attributes.position.count }, (_, i) =>
      part.getVertexPosition(i, new Vector3()).applyMatrix4(part.matrixWorld).toArray()));
}

const poses = JSON.parse(process.argv[2]).map((plays) => {
  mixer.stopAllAction();
  for (const { animation, seconds, weight } of plays) {
    const action = mixer.clipAction(animations[animation]).setLoop(LoopOnce).setEffectiveWeight(weight).play();
    Object.assign(action, { time: seconds, paused: true });
  }
  mixer.update(0);
  scene.updateMatrixWorld(true);
  return nodes.map((node, i) => ({ matrix: [...node.matrixWorld.elements], vertices: verticesOf(node, i) }));
});
process.stdout.write(JSON.stringify(poses));
