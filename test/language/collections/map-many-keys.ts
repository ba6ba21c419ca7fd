// Keys that collide, and more of them than a narrow index can number.
for (const stride of [1, 1024, 65536, -3, 0.5, 4294967296]) {
  const map = new Map<number, number>();
  const count = stride === 1 ? 70000 : 600;
  for (let index = 0; index < count; index++) map.set(index * stride, index);
  for (let index = 0; index < count; index += 3) map.delete(index * stride);
  let [found, sum] = [0, 0];
  for (let index = -5; index < count + 5; index++) if (map.get(index * stride) === index) found++;
  for (const [key, value] of map) sum += key / stride + value;
  console.log(stride, map.size, found, sum);
}

// Narrow and wide copies of a text are one key, at every length.
const texts = new Set<string>();
for (let length = 0; length < 40; length++) {
  const text = "abcdefghijklmnopqrstuvwxyzé0123456789ABCD".slice(0, length);
  texts.add(text).add(`→${text}`.slice(1));
  for (let at = 0; at < length; at++) texts.add(`${text.slice(0, at)}_${text.slice(at + 1)}`);
}
console.log(texts.size);
