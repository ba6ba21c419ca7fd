import { LRUCache } from "lru-cache";

const cache = new LRUCache({
  max: 2,
  ttl: 600000,
  dispose: (value, key) => console.log("drop", key),
  fetchMethod: async (key) => key.length,
});
cache.set("a", 1).set("b", 2).get("a");
cache.set("c", 3);
console.log([...cache.entries()], cache.has("b"), await cache.fetch("four"), cache.size);
