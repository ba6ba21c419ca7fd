/** @header "system/sockets.h" */
import type { int, Length } from "../../intrinsics.ts";

export declare function ts_host_addresses(name: string, addresses: Int32Array): Length;
export declare function ts_lookup_start(name: string, addresses: Int32Array, fd: int): int;
export declare function ts_lookup_end(pid: int): void;
export declare function ts_socket_connect(address: int, port: int): int;
export declare function ts_socket_outcome(fd: int): int;
export declare function ts_socket_listen(address: int, port: int): int;
export declare function ts_socket_accept(fd: int): int;
export declare function ts_socket_port(fd: int): int;
export declare function ts_socket_shutdown(fd: int): int;
