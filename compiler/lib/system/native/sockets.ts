/** @header "system/sockets.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_socket_connect(address: int, port: int): int;
export declare function ts_socket_outcome(fd: int): int;
export declare function ts_socket_listen(address: int, port: int): int;
export declare function ts_socket_accept(fd: int): int;
export declare function ts_socket_port(fd: int): int;
export declare function ts_socket_shutdown(fd: int): int;
export declare function ts_socket_no_delay(fd: int, on: boolean): void;
export declare function ts_socket_keep_alive(fd: int, on: boolean): void;
export declare function ts_socket_noted_address(): int;
export declare function ts_socket_noted_port(): int;
