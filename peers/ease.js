// Answers rows of [x1, y1, x2, y2, alpha] on standard input with bezier-easing's values.
import { readFileSync } from "node:fs";
import bezier from "bezier-easing";

/** @type {[number, number, number, number, number][]} */
const rows = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(rows.map(([x1, y1, x2, y2, alpha]) => bezier(x1, y1, x2, y2)(alpha))));
