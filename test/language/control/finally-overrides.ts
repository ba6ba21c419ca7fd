function a() {
  try {
    return 1;
  } finally {
    return 2;
  }
}
function b() {
  try {
    throw new Error("x");
  } finally {
    return 3;
  }
}
function c() {
  for (;;) {
    try {
      return 4;
    } finally {
      break;
    }
  }
  return 5;
}
function d() {
  let n = 6;
  try {
    return n;
  } finally {
    n = 7;
  }
}
console.log(a(), b(), c(), d());
