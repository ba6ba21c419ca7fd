class Trie {
  children: Record<string, Trie> = {};
  end = false;
  add(word: string) {
    let at: Trie = this;
    for (const c of word) at = at.children[c] ??= new Trie();
    at.end = true;
  }
  *words(prefix = ""): Generator<string> {
    if (this.end) yield prefix;
    for (const [c, child] of Object.entries(this.children)) yield* child.words(prefix + c);
  }
}
const trie = new Trie();
"to tea ten t9 inn t1".split(" ").forEach(trie.add, trie);
console.log([...trie.words()]);
