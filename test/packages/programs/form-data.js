import FormData from "form-data";

const form = new FormData();
form.setBoundary("boundary");
form.append("name", "value");
form.append("file", Buffer.from("bytes"), { filename: "a.txt" });
console.log(form.getHeaders(), form.getLengthSync(), JSON.stringify(form.getBuffer().toString()));
