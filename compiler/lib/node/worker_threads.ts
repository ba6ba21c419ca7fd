// A program has one thread. These are for code that asks which one it is on.

export const isMainThread = true;
export const threadId = 0;
export const parentPort = null;
export const workerData = null;
