import { encodeUtf8 } from "../../../system/bytes.ts";
import { TextDecoder } from "../../../text/encoding.ts";
import { TransformPair } from "./transform.ts";

export class TextEncoderStream extends TransformPair<unknown, Uint8Array> {
  constructor() {
    /** The first half of a surrogate pair that ended the last chunk. */
    let held = "";
    super({
      transform(chunk, controller): void {
        const text = `${held}${chunk}`;
        const end = text.charCodeAt(text.length - 1) >> 10 === 0x36 ? text.length - 1 : text.length;
        held = text.slice(end);
        if (end > 0) controller.enqueue(encodeUtf8(text.slice(0, end)));
      },
      flush(controller): void {
        if (held !== "") controller.enqueue(encodeUtf8(held));
      },
    });
  }

  get encoding(): string {
    return "utf-8";
  }
}

export class TextDecoderStream extends TransformPair<Uint8Array, string> {
  private readonly decoder: TextDecoder;

  constructor(label?: string, options?: { fatal?: boolean; ignoreBOM?: boolean }) {
    const decoder = new TextDecoder(label, options);
    super({
      transform(chunk, controller): void {
        const text = decoder.decode(chunk, { stream: true });
        if (text !== "") controller.enqueue(text);
      },
      flush(controller): void {
        const text = decoder.decode();
        if (text !== "") controller.enqueue(text);
      },
    });
    this.decoder = decoder;
  }

  get encoding(): string {
    return this.decoder.encoding;
  }

  get fatal(): boolean {
    return this.decoder.fatal;
  }

  get ignoreBOM(): boolean {
    return this.decoder.ignoreBOM;
  }
}
