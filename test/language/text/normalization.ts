for (const s of ["é", "e\u0301", "한글", "ﬁ²", "a\u0301\u0323", "\u212b"])
  console.log(["NFC", "NFD", "NFKC", "NFKD"].map((form) => encodeURI(s.normalize(form))));
