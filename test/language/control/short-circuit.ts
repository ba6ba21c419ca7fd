const t = <T>(v: T) => {
  console.log("eval", v);
  return v;
};
console.log(t(0) && t(1), t("") || t("x"), t(null) ?? t(0), t(0) ?? t(1), (t(1), t(2)));
