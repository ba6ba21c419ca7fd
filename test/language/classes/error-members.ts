class HttpError extends Error {
  status = 404;
  override get name() {
    return `Http${this.status}Error`;
  }
  override get message() {
    return `status ${this.status}`;
  }
}
class GoneError extends HttpError {
  override status = 410;
}
for (const error of [new HttpError(), new HttpError("given"), new GoneError(), new Error("plain")]) {
  console.log(error.name, error.message, `${error}`, Object.keys(error));
}

class Coded extends Error {
  code = 7;
  constructor() {
    super("coded");
    this.name = "Coded";
  }
}
class Detailed extends Coded {
  detail = "more";
}
class Named extends Error {
  override name = "Named";
  code = 8;
}
console.log(JSON.stringify([new Coded(), new Detailed(), new Named()]), { ...new Coded() });
