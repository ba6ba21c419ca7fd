const bytes = new Uint8Array(4);
console.log(new TextEncoder().encode("aé€😀\ud800"), new TextEncoder().encodeInto("aé€", bytes), bytes);
