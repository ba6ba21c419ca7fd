try {
  try {
    throw "a";
  } finally {
    try {
      throw "b";
    } catch (e) {
      console.log(e);
    }
  }
} catch (e) {
  console.log(e);
}
try {
  try {
    throw "a";
  } finally {
    throw "c";
  }
} catch (e) {
  console.log(e);
}
