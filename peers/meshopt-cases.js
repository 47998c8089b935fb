// Prints, as JSON, streams that meshoptimizer encodes in each mode, version and filter, with what it decodes from them.
import { MeshoptDecoder, MeshoptEncoder as encoder } from "meshoptimizer";

await Promise.all([MeshoptDecoder.ready, encoder.ready]);

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const bytesOf = (list) => new Uint8Array(list.buffer);
const base64 = (bytes) => Buffer.from(bytes).toString("base64");
const cases = [];

function add(encoded, count, stride, mode, filter = "NONE") {
  const decoded = new Uint8Array(count * stride);
  MeshoptDecoder.decodeGltfBuffer(decoded, count, stride, encoded, mode, filter);
  cases.push({ mode, filter, count, stride, encoded: base64(encoded), decoded: base64(decoded) });
}

function addAttributes(bytes, stride, filter) {
  const count = bytes.length / stride;
  for (const version of [0, 1]) {
    add(encoder.encodeVertexBufferLevel(bytes, count, stride, 3, version), count, stride, "ATTRIBUTES", filter);
  }
}

// Walks of different step sizes lead the encoder to each width of delta and each channel mode.
for (const [count, stride] of [[1, 4], [17, 12], [700, 8], [70, 256]]) {
  for (const step of [0, 1.2, 3, 12, 300, 70000]) {
    for (const List of [Uint8Array, Uint16Array, Float32Array]) {
      const width = stride / List.BYTES_PER_ELEMENT;
      const list = new List(count * width);
      list.forEach((_, i) => (list[i] = (list[i - width] ?? 100) + random() * step));
      addAttributes(bytesOf(list), stride);
    }
  }
}
addAttributes(bytesOf(Uint32Array.from({ length: 500 }, () => Math.floor(random() * 256) << 13)), 4);

const units = (width) => Float32Array.from(Array.from({ length: 200 }).flatMap(() => {
  const v = Array.from({ length: width }, () => random() - 0.5);
  return [...v.map((n) => n / Math.hypot(...v)), 1].slice(0, 4);
}));
const colours = Float32Array.from({ length: 800 }, random);
for (const [stride, bits] of [[4, 5], [4, 8], [8, 12], [8, 16]]) {
  addAttributes(encoder.encodeFilterOct(units(3), 200, stride, bits), stride, "OCTAHEDRAL");
  addAttributes(encoder.encodeFilterColor(colours, 200, stride, bits), stride, "COLOR");
  addAttributes(encoder.encodeFilterQuat(units(4), 200, 8, bits), 8, "QUATERNION");
  addAttributes(encoder.encodeFilterExp(colours.map((n) => Math.tan(3 * n)), 200, 16, bits), 16, "EXPONENTIAL");
}

// A grid, a soup of triangles, one that reuses recent vertices, and two meshes end to end.
const grid = Array.from({ length: 400 }, (_, i) => [i, i + 1, i + 21, i + 1, i + 22, i + 21]).flat();
const ordered = Uint32Array.from(grid);
encoder.reorderMesh(ordered, true, false);
const soup = (reach) => Array.from({ length: 900 }, (_, i) => Math.floor(i / 3 + random() * reach));
for (const indices of [grid, grid.toReversed(), [...ordered], [...ordered, ...ordered], soup(60000), soup(8)]) {
  for (const List of [Uint16Array, Uint32Array]) {
    const [bytes, count, stride] = [bytesOf(List.from(indices)), indices.length, List.BYTES_PER_ELEMENT];
    add(encoder.encodeIndexBuffer(bytes, count, stride), count, stride, "TRIANGLES");
    add(encoder.encodeIndexSequence(bytes, count, stride), count, stride, "INDICES");
  }
}
process.stdout.write(JSON.stringify(cases));
