for (const word of ["a", "b" + "c".repeat(2), "z"]) {
  switch (word) {
    case "a":
      console.log(1);
      continue;
    case "bcc":
      console.log(2);
      break;
    default:
      console.log(3);
  }
  console.log("after");
}
