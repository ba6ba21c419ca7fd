let latestCallback: unknown;

/** Tells `exec` that its caller is `promisify`, for which Node gives both outputs as one result. */
export function isPromisified(callback: unknown): boolean {
  return callback !== undefined && callback === latestCallback;
}

export function promisify<T>(original: (...args: unknown[]) => void): (...args: unknown[]) => Promise<T> {
  return (...args) =>
    new Promise<T>((resolve, reject) => {
      const callback = (error: unknown, value: T): void => (error ? reject(error) : resolve(value));
      latestCallback = callback;
      original(...args, callback);
    });
}
