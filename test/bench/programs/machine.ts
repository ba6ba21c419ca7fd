// A switch in a loop, a balanced tree and a linked cache: a stack machine and two containers.

enum Op {
  Push,
  Load,
  Store,
  Add,
  Multiply,
  Remainder,
  Less,
  JumpIf,
  Halt,
}

function run(code: number[], variables: number[]): number {
  const stack: number[] = [];
  const pop = (): number => stack.pop() as number;
  for (let at = 0; ; ) {
    switch (code[at++]) {
      case Op.Push:
        stack.push(code[at++]);
        break;
      case Op.Load:
        stack.push(variables[code[at++]]);
        break;
      case Op.Store:
        variables[code[at++]] = pop();
        break;
      case Op.Add:
        stack.push(pop() + pop());
        break;
      case Op.Multiply:
        stack.push(pop() * pop());
        break;
      case Op.Remainder: {
        const divisor = pop();
        stack.push(pop() % divisor);
        break;
      }
      case Op.Less:
        stack.push(pop() > pop() ? 1 : 0);
        break;
      case Op.JumpIf:
        at = pop() !== 0 ? code[at] : at + 1;
        break;
      default:
        return variables[1];
    }
  }
}

interface Branch {
  key: number;
  height: number;
  left: Branch | null;
  right: Branch | null;
}

const heightOf = (tree: Branch | null): number => (tree === null ? 0 : tree.height);

function branch(key: number, left: Branch | null, right: Branch | null): Branch {
  return { key, height: 1 + Math.max(heightOf(left), heightOf(right)), left, right };
}

function balanced(key: number, left: Branch | null, right: Branch | null): Branch {
  if (left !== null && left.height > heightOf(right) + 1)
    return branch(left.key, left.left, branch(key, left.right, right));
  if (right !== null && right.height > heightOf(left) + 1)
    return branch(right.key, branch(key, left, right.left), right.right);
  return branch(key, left, right);
}

function insert(tree: Branch | null, key: number): Branch {
  if (tree === null) return branch(key, null, null);
  if (key === tree.key) return tree;
  return key < tree.key
    ? balanced(tree.key, insert(tree.left, key), tree.right)
    : balanced(tree.key, tree.left, insert(tree.right, key));
}

function cacheMisses(requests: number): number {
  const cache = new Map<string, number>();
  let misses = 0;
  let state = 1;
  for (let request = 0; request < requests; request++) {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    const key = `page/${(state >>> 12) % 900}`;
    if (!cache.delete(key)) misses++;
    cache.set(key, request);
    if (cache.size <= 500) continue;
    for (const oldest of cache.keys()) {
      cache.delete(oldest);
      break;
    }
  }
  return misses;
}

const mix = [Op.Load, 1, Op.Push, 33, Op.Multiply, Op.Load, 0, Op.Add, Op.Push, 65521, Op.Remainder, Op.Store, 1];
const repeat = [
  Op.Load,
  0,
  Op.Push,
  1,
  Op.Add,
  Op.Store,
  0,
  Op.Load,
  0,
  Op.Push,
  1500000,
  Op.Less,
  Op.JumpIf,
  0,
  Op.Halt,
];
let tree: Branch | null = null;
for (let index = 0; index < 400000; index++) tree = insert(tree, (index * 7919) % 10007);
console.log(`machine ${run(mix.concat(repeat), [0, 1])}, height ${heightOf(tree)}, misses ${cacheMisses(400000)}`);
