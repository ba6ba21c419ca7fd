for (const s of ["Hello", "ÀÉÿµ÷×", "straße", "ΟΔΟΣ ΣΑΣ.", "İıǅ", "ﬁŉ", "𐐀𐐨", "Привет"])
  console.log(s.toUpperCase(), s.toLowerCase());
