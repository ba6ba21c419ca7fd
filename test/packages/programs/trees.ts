import { BinaryIndexedTree } from "../../../node_modules/data-structure-typed/src/data-structures/binary-tree/binary-indexed-tree.ts";
import { SegmentTree } from "../../../node_modules/data-structure-typed/src/data-structures/binary-tree/segment-tree.ts";

const values = Array.from({ length: 21 }, (_, index) => (index * 13) % 17);
const sums = new BinaryIndexedTree(values);
const least = SegmentTree.min(values);
const words = new SegmentTree(values.map(String), { merger: (a, b) => a + b, identity: "" });
for (let index = 0; index < values.length; index += 4) {
  sums.update(index, 0.5);
  least.update(index, -index);
  words.update(index, "x");
  console.log(sums.queryRange(0, index), sums.lowerBound(index * 5), least.query(1, index), words.query(index, 20));
}
console.log(
  [...sums],
  least.clone().toArray(),
  words.maxRight(0, (text) => text.length < 9),
);
