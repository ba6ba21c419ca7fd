console.log(
  "aÉж1٣ 漢😀!".match(/\p{L}/gu),
  "aÉ".match(/\p{Lu}/u)?.[0],
  "aж漢".replace(/\p{Script=Han}|\p{sc=Cyrl}/gu, "_"),
  /[^\P{N}1]/u.exec("1٣")?.[0],
  new RegExp("\\p{Emoji_Presentation}", "u").test("😀"),
);
