import { type FinishedOptions, finished as whenFinished } from "../streams/finished.ts";
import { connect, isStage, type PipelineOptions } from "../streams/pipeline.ts";
import type { AnyStream } from "../streams/status.ts";

export function finished(stream: AnyStream, options: FinishedOptions & { cleanup?: boolean } = {}): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = whenFinished(stream, options, (error) => {
      if (options.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
}

export function pipeline(...stages: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const options = isStage(stages.at(-1)) ? undefined : (stages.pop() as PipelineOptions | undefined);
    connect(stages, options, (error, value) => (error ? reject(error) : resolve(value)));
  });
}
