// HTTP/2 is not spoken. Servers that can run over either version ask which they were given, and that question works.

import { Readable } from "./streams/readable.ts";
import { Stream } from "./streams/stream.ts";

export class Http2ServerRequest extends Readable {}

export class Http2ServerResponse extends Stream {}

export const constants = { NGHTTP2_NO_ERROR: 0 };
