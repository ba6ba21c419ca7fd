console.log(["", "a", "ab", "abc", "\xff"].map(btoa), atob("YW Jj"), atob("YQ"), atob("YQ=="));
for (const f of [() => btoa("€"), () => atob("a"), () => atob("a-bc")]) {
  try {
    f();
  } catch (e) {
    console.log((e as Error).name);
  }
}
