// Timers in the order in which they fire: a binary heap whose entries know their position, so that any can leave.

export interface Scheduled {
  due: number;
  /** Breaks ties, first come first served. */
  order: number;
  /** -1 while outside the queue. */
  position: number;
  fire(): void;
}

function isBefore(a: Scheduled, b: Scheduled): boolean {
  return a.due < b.due || (a.due === b.due && a.order < b.order);
}

export class TimerQueue {
  private readonly heap: Scheduled[] = [];
  private added = 0;

  first(): Scheduled | undefined {
    return this.heap[0];
  }

  add(timer: Scheduled, due: number): void {
    timer.due = due;
    timer.order = this.added++;
    this.heap.push(timer);
    this.settle(timer, this.heap.length - 1);
  }

  remove(timer: Scheduled): void {
    if (timer.position < 0) return;
    const last = this.heap.pop();
    if (last !== undefined && last !== timer) this.settle(last, timer.position);
    timer.position = -1;
  }

  /** Puts a timer into the vacancy at `start`, and moves it up or down to where it belongs. */
  private settle(timer: Scheduled, start: number): void {
    const { heap } = this;
    let at = start;
    while (at > 0 && isBefore(timer, heap[(at - 1) >> 1])) at = this.move((at - 1) >> 1, at);
    for (let child = 2 * at + 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (!isBefore(heap[child], timer)) break;
      at = this.move(child, at);
    }
    heap[at] = timer;
    timer.position = at;
  }

  private move(from: number, to: number): number {
    const timer = this.heap[from];
    this.heap[to] = timer;
    timer.position = to;
    return from;
  }
}
