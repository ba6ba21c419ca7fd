// DisposableStack and AsyncDisposableStack.
import { callable } from "./checks.ts";
import { Resources } from "./disposal.ts";

/** @internal */
class Holder {
  resources: Resources | undefined = new Resources();

  open(): Resources {
    if (this.resources === undefined) throw new ReferenceError("The stack has already been disposed");
    return this.resources;
  }

  adopt<T>(value: T, release: (value: T) => unknown, isAsync: boolean): T {
    const resources = this.open();
    callable(release);
    resources.defer(() => release(value), isAsync);
    return value;
  }

  take(): Resources | undefined {
    const { resources } = this;
    this.resources = undefined;
    return resources;
  }

  moveTo(heir: Holder): void {
    this.open();
    heir.resources = this.take();
  }
}

/** @branded */
export class DisposableStack {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "DisposableStack";
  private readonly holder = new Holder();

  get disposed(): boolean {
    return this.holder.resources === undefined;
  }

  use<T>(value: T): T {
    return this.holder.open().use(value);
  }

  adopt<T>(value: T, release: (value: T) => unknown): T {
    return this.holder.adopt(value, release, false);
  }

  defer(release: () => unknown): void {
    this.holder.open().defer(callable(release), false);
  }

  move(): DisposableStack {
    const heir = new DisposableStack();
    this.holder.moveTo(heir.holder);
    return heir;
  }

  /** @alias Symbol.dispose */
  dispose(): void {
    const resources = this.holder.take();
    resources?.advance();
    resources?.finish();
  }
}

/** @branded */
export class AsyncDisposableStack {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "AsyncDisposableStack";
  private readonly asyncHolder = new Holder();

  get disposed(): boolean {
    return this.asyncHolder.resources === undefined;
  }

  use<T>(value: T): T {
    return this.asyncHolder.open().useAsync(value);
  }

  adopt<T>(value: T, release: (value: T) => unknown): T {
    return this.asyncHolder.adopt(value, release, true);
  }

  defer(release: () => unknown): void {
    this.asyncHolder.open().defer(callable(release), true);
  }

  move(): AsyncDisposableStack {
    const heir = new AsyncDisposableStack();
    this.asyncHolder.moveTo(heir.asyncHolder);
    return heir;
  }

  /**
   * @alias Symbol.asyncDispose
   * @unbranded
   */
  async disposeAsync(): Promise<void> {
    const resources = this.asyncHolder.take();
    while (resources?.advance()) {
      try {
        await resources.pending;
      } catch (error) {
        resources.fail(error);
      }
    }
    resources?.finish();
  }
}
