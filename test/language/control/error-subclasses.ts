class AppError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
    this.name = "AppError";
  }
}
class Missing extends AppError {
  constructor() {
    super("gone", 404);
  }
}
try {
  throw new Missing();
} catch (e) {
  if (e instanceof AppError)
    console.log(e.status, e.name, e.message, `${e}`, e instanceof Missing, e instanceof Error, e instanceof TypeError);
}
