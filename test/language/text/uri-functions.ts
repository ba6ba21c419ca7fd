const s = "a b/é?x=😀&%#[]'";
console.log(encodeURI(s), encodeURIComponent(s), decodeURI(encodeURIComponent(s)), decodeURIComponent(encodeURI(s)));
for (const f of [() => decodeURI("%"), () => decodeURI("%c3"), () => encodeURI("\ud800")]) {
  try {
    f();
  } catch (e) {
    console.log(`${e}`);
  }
}
