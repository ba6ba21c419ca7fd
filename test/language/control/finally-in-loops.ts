for (let i = 0; i < 4; i++) {
  try {
    try {
      if (i === 1) continue;
      if (i === 2) break;
      console.log("body", i);
    } finally {
      console.log("inner", i);
    }
  } finally {
    console.log("outer", i);
  }
}
