import styles from "ansi-styles";

console.log(
  JSON.stringify([
    styles.green,
    styles.color.ansi256(styles.rgbToAnsi256(200, 20, 20)),
    styles.bgColor.ansi16m(...styles.hexToRgb("#abcdef")),
    styles.codes.get(36),
  ]),
);
